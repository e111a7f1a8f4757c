-- Who published each version. The addresses are kept where no table of the API shows them, since
-- anyone can read a public item's rows.

create table if not exists kiwi.authors (
  version_id bigint primary key references public.kiwi_versions,
  -- As it was at the time, so that it outlasts the account.
  name text not null
);
alter table kiwi.authors enable row level security;

insert into kiwi.authors
select id, kiwi.email_of(published_by) from public.kiwi_versions
where kiwi.email_of(published_by) is not null
on conflict do nothing;

-- Returns the state that the version had before: null if it is new. Only an administrator comes
-- without an `author`, so only a release that one copies in can say who published it.
create or replace function kiwi.add_version(
  item public.kiwi_items, release jsonb, author uuid, moment timestamptz
) returns text language plpgsql set search_path = '' as $$
declare
  taken record;
  added bigint;
  publisher text := case
    when author is not null then kiwi.email_of(author)
    when release ->> 'publishedAt' is not null then release ->> 'author'
    else 'administrator' end;
begin
  select hash, state into taken from public.kiwi_versions
  where item_id = item.id and version = release ->> 'version';
  if not found then
    insert into public.kiwi_versions (item_id, version, hash, changelog, published_at,
      published_by, depends, listing, body, terms, marks, files)
    values (item.id, release ->> 'version', release ->> 'hash', release ->> 'changelog', moment,
      author, kiwi.texts(release -> 'depends'), coalesce(release -> 'listing', '{}'),
      coalesce(release ->> 'text', ''), (release ->> 'terms')::tsvector,
      kiwi.texts(release -> 'marks'), release -> 'files')
    returning id into added;
    if publisher is not null then insert into kiwi.authors values (added, publisher); end if;
    perform kiwi.choose_latest(item.id);
  elsif taken.hash is distinct from release ->> 'hash' then
    perform kiwi.refuse_taken(item, release ->> 'version', taken.state);
  end if;
  return taken.state;
end $$;

-- Authors, like owners, are shown to members only.
create or replace function kiwi.record_of(item public.kiwi_items) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'type', item.type, 'id', item.name, 'visibility', item.visibility,
    'downloadCount', item.download_count,
    'versions', coalesce(jsonb_agg(jsonb_strip_nulls(jsonb_build_object(
      'version', version, 'hash', hash, 'state', state, 'depends', depends,
      'changelog', changelog, 'publishedAt', kiwi.iso(published_at), 'author', authors.name))), '[]'))
  from public.kiwi_versions versions
  left join kiwi.authors on version_id = versions.id
    and (select is_member or is_admin from kiwi.current_caller())
  where item_id = item.id
$$;

create or replace function public.kiwi_status(request text) returns jsonb
language sql stable security definer set search_path = '' as $$
  select jsonb_strip_nulls(jsonb_build_object(
    'schema', 7,
    'role', case when is_admin then 'administrator' when is_member then 'member'
      when user_id is not null then 'signed up' else 'anonymous' end,
    'email', kiwi.email_of(user_id), 'key', key_scope))
  from kiwi.current_caller()
$$;

notify pgrst, 'reload schema';
