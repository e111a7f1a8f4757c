-- Publishing and withdrawing. Each call is one transaction, and holds its item's row throughout.

-- Text that sorts, in the collation "C", as semantic versions do.
create or replace function kiwi.version_order(version text) returns text
language sql immutable set search_path = '' as $$
  select string_agg(coalesce((
    select string_agg(
      case when part ~ '^[0-9]+$' then '0' || lpad(length(part)::text, 3, '0') else '1' end || part,
      ' ' order by place)
    from unnest(string_to_array(section, '.')) with ordinality parts (part, place)
  -- No pre-release sorts after any; no build sorts before any.
  ), case when number = 2 then '~' else '' end), '  ' order by number)
  from unnest(regexp_match(version, '^([^-+]+)(?:-([^+]+))?(?:\+(.+))?$'))
    with ordinality sections (section, number)
$$;

create or replace function kiwi.choose_latest(item bigint) returns void
language sql set search_path = '' as $$
  update public.kiwi_items set (latest_id, published_at, terms, marks) = (
    select id, published_at, terms, marks from public.kiwi_versions
    where item_id = item and state = 'active'
    order by kiwi.version_order(version) collate "C" desc limit 1
  ) where id = item
$$;

-- Locks the release's item for one of its owners. Whoever first publishes an item owns it.
create or replace function kiwi.claim_item(caller kiwi.caller, release jsonb)
returns public.kiwi_items language plpgsql set search_path = '' as $$
declare
  item public.kiwi_items;
begin
  insert into public.kiwi_items (type, name, visibility)
  values (release ->> 'type', release ->> 'id', coalesce(release ->> 'visibility', 'members'))
  on conflict do nothing returning * into item;
  if found and caller.is_member then
    insert into public.kiwi_owners values (item.id, caller.user_id);
  end if;
  select * into item from public.kiwi_items
  where name = release ->> 'id' and type = release ->> 'type' for update;
  perform kiwi.require_owner(caller, item);
  return item;
end $$;

create or replace function kiwi.refuse_taken(item public.kiwi_items, version text, state text)
returns void language sql set search_path = '' as $$
  select kiwi.fail(409,
    format('%s:%s@%s ', item.type, item.name, version) || case state
      when 'active' then 'is already published with other contents.'
      else format('was %s, and a number is never used twice.', state) end,
    'Publish a higher version, or leave the version out to take the next one.')
$$;

-- Returns the state that the version had before: null if it is new.
create or replace function kiwi.add_version(
  item public.kiwi_items, release jsonb, author uuid, moment timestamptz
) returns text language plpgsql set search_path = '' as $$
declare
  taken record;
begin
  select hash, state into taken from public.kiwi_versions
  where item_id = item.id and version = release ->> 'version';
  if not found then
    insert into public.kiwi_versions (item_id, version, hash, changelog, published_at,
      published_by, depends, listing, body, terms, marks, files)
    values (item.id, release ->> 'version', release ->> 'hash', release ->> 'changelog', moment,
      author, kiwi.texts(release -> 'depends'), coalesce(release -> 'listing', '{}'),
      coalesce(release ->> 'text', ''), (release ->> 'terms')::tsvector,
      kiwi.texts(release -> 'marks'), release -> 'files');
    perform kiwi.choose_latest(item.id);
  elsif taken.hash is distinct from release ->> 'hash' then
    perform kiwi.refuse_taken(item, release ->> 'version', taken.state);
  end if;
  return taken.state;
end $$;

-- One version, or with null all of them. Returns those it applied to.
create or replace function kiwi.retire(item bigint, chosen text, purge boolean) returns text[]
language plpgsql set search_path = '' as $$
declare
  versions text[] := array(
    select version from public.kiwi_versions
    where item_id = item and version = coalesce(chosen, version) and (purge or state <> 'purged')
    order by kiwi.version_order(version) collate "C");
begin
  if purge then
    update public.kiwi_versions set state = 'purged', depends = '{}',
      listing = null, body = null, terms = null, marks = null, files = null
    where item_id = item and version = any (versions);
  else
    update public.kiwi_versions set state = 'withdrawn'
    where item_id = item and version = any (versions);
  end if;
  perform kiwi.choose_latest(item);
  return versions;
end $$;

-- {type, id, version, hash, visibility, changelog, depends, listing, text, terms, marks, files}
create or replace function public.kiwi_publish(request text) returns jsonb
language plpgsql security definer set search_path = '' set statement_timeout = '60s' as $$
declare
  caller kiwi.caller := kiwi.member_who_may('publish');
  release jsonb := request;
  item public.kiwi_items := kiwi.claim_item(caller, release);
  earlier text := kiwi.add_version(item, release, caller.user_id, clock_timestamp());
begin
  if earlier <> 'active' then perform kiwi.refuse_taken(item, release ->> 'version', earlier); end if;
  update public.kiwi_items set visibility = release ->> 'visibility'
  where id = item.id and visibility <> release ->> 'visibility';
  return jsonb_build_object('added', earlier is null);
end $$;

-- A release from another registry, with its {state, publishedAt, downloadCount}. Only an
-- administrator may vouch for those.
create or replace function public.kiwi_adopt(request text) returns jsonb
language plpgsql security definer set search_path = '' set statement_timeout = '60s' as $$
declare
  release jsonb := request;
  widening constant text[] := '{private, members, public}';
  item public.kiwi_items;
  added boolean;
begin
  perform kiwi.require_admin();
  item := kiwi.claim_item(kiwi.current_caller(), release);
  added := kiwi.add_version(item, release, null, (release ->> 'publishedAt')::timestamptz) is null;
  if release ->> 'state' <> 'active' then
    perform kiwi.retire(item.id, release ->> 'version', release ->> 'state' = 'purged');
  end if;
  update public.kiwi_items set
    download_count = greatest(download_count, (release ->> 'downloadCount')::bigint),
    -- What is copied in is never shown to more people than it was before.
    visibility = widening[least(array_position(widening, visibility),
      case when added then array_position(widening, release ->> 'visibility') end)]
  where id = item.id;
  return jsonb_build_object('added', added);
end $$;

-- {type, id, version, purge}
create or replace function public.kiwi_withdraw(request text) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  caller kiwi.caller := kiwi.member_who_may('publish');
  asked jsonb := request;
  item public.kiwi_items := kiwi.visible_item(caller, asked);
begin
  if item.id is null then return '{"versions": []}'; end if;
  perform kiwi.require_owner(caller, item);
  perform from public.kiwi_items where id = item.id for update;
  return jsonb_build_object('versions',
    kiwi.retire(item.id, asked ->> 'version', (asked ->> 'purge')::boolean is true));
end $$;

grant execute on function public.kiwi_publish, public.kiwi_adopt, public.kiwi_withdraw
  to anon, authenticated, service_role;
