-- Finding and fetching. Each function of the API takes one JSON text, since some servers encode a
-- jsonb argument twice, and returns one JSON value, which no cap on rows can cut short.

create or replace function kiwi.texts(list jsonb) returns text[]
language sql immutable set search_path = '' as $$
  select array(select jsonb_array_elements_text(list))
$$;

create or replace function kiwi.iso(moment timestamptz) returns text
language sql stable set search_path = '' as $$
  select to_char(moment at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')
$$;

create or replace function kiwi.record_of(item public.kiwi_items) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'type', item.type, 'id', item.name, 'visibility', item.visibility,
    'downloadCount', item.download_count,
    'versions', coalesce(jsonb_agg(jsonb_strip_nulls(jsonb_build_object(
      'version', version, 'hash', hash, 'state', state, 'depends', depends,
      'changelog', changelog, 'publishedAt', kiwi.iso(published_at)))), '[]'))
  from public.kiwi_versions where item_id = item.id
$$;

-- {type, id, mark}: the item with that id, else with that mark of an alias.
create or replace function public.kiwi_find(request text) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
declare
  caller kiwi.caller := kiwi.current_caller();
  asked jsonb := request;
  item public.kiwi_items := kiwi.visible_item(caller, asked);
begin
  if item.id is null then
    select * into item
    from (select * from public.kiwi_items where marks @> array[asked ->> 'mark'] offset 0) marked
    where type = asked ->> 'type' and kiwi.sees(caller, id, visibility)
    order by name limit 1;
  end if;
  return jsonb_build_object('outsider', not (caller.is_member or caller.is_admin),
    'item', case when item.id is not null then kiwi.record_of(item) end);
end $$;

-- {refs}: the highest active version of each.
create or replace function public.kiwi_latest(request text) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
declare
  caller kiwi.caller := kiwi.current_caller();
begin
  return jsonb_build_object('versions', array(
    select (select version from public.kiwi_versions where id = item.latest_id)
    from jsonb_array_elements(request::jsonb -> 'refs') with ordinality asked (ref, place),
      kiwi.visible_item(caller, ref) item
    order by place));
end $$;

-- {type, id, version, download}
create or replace function public.kiwi_fetch(request text) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  asked jsonb := request;
  item public.kiwi_items := kiwi.visible_item(kiwi.current_caller(), asked);
  release jsonb;
begin
  select listing || jsonb_strip_nulls(jsonb_build_object(
      'type', item.type, 'id', item.name, 'version', version, 'hash', hash, 'depends', depends,
      'changelog', changelog, 'text', body, 'files', files))
    into release from public.kiwi_versions
    where item_id = item.id and version = asked ->> 'version' and state <> 'purged';
  if found and (asked ->> 'download')::boolean then
    update public.kiwi_items set download_count = download_count + 1 where id = item.id;
  end if;
  return jsonb_build_object('release', release);
end $$;

-- {type, id}
create or replace function public.kiwi_backlinks(request text) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
declare
  caller kiwi.caller := kiwi.current_caller();
  asked jsonb := request;
  names text[] := (asked ->> 'id') || array(
    select substr(mark, 7) from unnest((kiwi.visible_item(caller, asked)).marks) mark
    where mark like 'alias:%');
  wanted text[] := array(select 'link:' || name from unnest(names) name);
begin
  return jsonb_build_object('links', array(
    select jsonb_build_object('id', item.name, 'relationship', link ->> 'relationship')
    from (select * from public.kiwi_items where marks && wanted offset 0) item
    join public.kiwi_versions latest on latest.id = item.latest_id,
      jsonb_path_query(latest.listing, '$.links[*]') link
    where item.type = asked ->> 'type' and link ->> 'id' = any (names)
      and kiwi.sees(caller, item.id, item.visibility)
    order by item.name));
end $$;

-- {after}: the next page of all items, withdrawn ones too, after that {type, id}.
create or replace function public.kiwi_records(request text) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
declare
  caller kiwi.caller := kiwi.current_caller();
  after jsonb := request::jsonb -> 'after';
begin
  return jsonb_build_object('items', array(
    select kiwi.record_of(item) from public.kiwi_items item
    where (name, type) > (coalesce(after ->> 'id', ''), coalesce(after ->> 'type', ''))
      and kiwi.sees(caller, id, visibility)
    order by name, type limit 500));
end $$;

-- Up to 2,000 characters, around the first place of each cue.
create or replace function kiwi.excerpt(body text, cues text[]) returns text
language plpgsql immutable set search_path = '' as $$
declare
  folded text;
  places int[];
  place int;
  width int;
  start int;
  reached int := 1;
  shown text := '';
begin
  if length(body) <= 2000 or cardinality(cues) = 0 then return left(body, 2000); end if;
  folded := lower(case when octet_length(body) = length(body) then body
    else normalize(regexp_replace(normalize(body, nfd), '[\u0300-\u036f]', '', 'g'), nfc) end);
  select coalesce(array_agg(at order by at), '{1}') into places
  from (select at from unnest(cues) cue, strpos(folded, cue) at where at > 0 limit 8) first;
  width := 2000 / cardinality(places) - 1;
  foreach place in array places loop
    start := greatest(reached, place - width / 2);
    if start > reached and shown <> '' then shown := shown || E'\n'; end if;
    shown := shown || substr(body, start, width);
    reached := start + width;
  end loop;
  return shown;
end $$;

-- Items that hold the terms, each {whole, start} as a tsquery. Rare terms count for more, and so
-- does holding more of them. `offset 0` keeps the planner from bringing in another index, whose
-- cost would grow with the table and not with the matches.
create or replace function kiwi.matches(caller kiwi.caller, asked jsonb)
returns table (id bigint, score float8)
language sql stable set search_path = '' set enable_seqscan = off as $$
  with term as materialized (
    select place, (value ->> 'whole')::tsquery as whole, (value ->> 'start')::tsquery as start
    from jsonb_array_elements(asked -> 'terms') with ordinality as list (value, place) limit 64
  ), hit as (
    select item.id, count(*) over (partition by term.place) as holders, greatest(
      ts_rank('{0, 0.25, 0.5, 1}', item.terms, term.whole),
      0.4 * least(ts_rank('{0, 0.25, 0.5, 1}', item.terms, term.start), 0.6)) as weight
    from term, lateral (select * from public.kiwi_items where terms @@ term.start offset 0) item
    where kiwi.sees(caller, item.id, item.visibility)
  )
  select id, count(*) * sum(weight * ln(1 + (select max(id) from public.kiwi_items)::float8 / holders))
  from hit group by id
  having count(*) = (select count(*) from term) or (asked ->> 'matchAll')::boolean is not true
$$;

-- {terms, exact, cues, types, marks, matchAll, recent, limit, offset}; without terms it lists.
-- It runs as its definer and applies kiwi.sees itself, because under row security PostgreSQL
-- may not use an index for @@, which is not leakproof.
create or replace function public.kiwi_search(request text) returns jsonb
language plpgsql stable security definer
set search_path = '' set plan_cache_mode = force_custom_plan set jit = off as $$
declare
  caller kiwi.caller := kiwi.current_caller();
  asked jsonb := request;
  types text[] := kiwi.texts(asked -> 'types');
  wanted text[] := kiwi.texts(asked -> 'marks');
  recent boolean := coalesce((asked ->> 'recent')::boolean, false);
  size int := least((asked ->> 'limit')::int, 500);
  skipped bigint := asked ->> 'offset';
  page bigint[];
begin
  if asked ? 'terms' then
    page := array(
      select item.id
      from (
        select id, max(score) as score from (
          select * from kiwi.matches(caller, asked)
          union all
          select id, 'infinity' from public.kiwi_items
          where name = asked ->> 'exact' and kiwi.sees(caller, id, visibility)
        ) either group by id
      ) match, lateral (select * from public.kiwi_items where id = match.id offset 0) item
      where item.type = any (types) and item.marks @> wanted
      order by case when recent then item.published_at end desc,
        round(least(match.score, 1e9)::numeric, 6) desc, item.name, item.type
      limit size offset skipped);
  else
    page := array(
      select id from public.kiwi_items
      where latest_id is not null and type = any (types)
        and (cardinality(wanted) = 0 or marks @> wanted) and kiwi.sees(caller, id, visibility)
      order by case when recent then published_at end desc, name, type
      limit size offset skipped);
  end if;
  return jsonb_build_object('outsider', not (caller.is_member or caller.is_admin), 'hits', array(
    select (
      select latest.listing || jsonb_build_object(
        'type', item.type, 'id', item.name, 'version', latest.version,
        'text', kiwi.excerpt(left(latest.body, 200000), kiwi.texts(asked -> 'cues')),
        'publishedAt', kiwi.iso(item.published_at), 'downloadCount', item.download_count)
      from public.kiwi_items item join public.kiwi_versions latest on latest.id = item.latest_id
      where item.id = chosen.id)
    from unnest(page) with ordinality chosen (id, place) order by place));
end $$;

grant execute on function public.kiwi_find, public.kiwi_latest, public.kiwi_fetch,
  public.kiwi_backlinks, public.kiwi_records, public.kiwi_search
  to anon, authenticated, service_role;
