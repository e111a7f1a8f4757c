-- Members, API keys, and each item's owners and visibility.

create or replace function kiwi.email_of(account uuid) returns text
language sql stable set search_path = '' as $$
  select email::text from auth.users where id = account
$$;

create or replace function kiwi.member_with(address text) returns uuid
language plpgsql stable set search_path = '' as $$
declare
  member uuid := (
    select user_id from public.kiwi_members where lower(kiwi.email_of(user_id)) = lower(address));
begin
  if member is null then
    perform kiwi.fail(404, format('%s is not a member of this registry.', address),
      'List the members with: kiwi registry members');
  end if;
  return member;
end $$;

create or replace function public.kiwi_status(request text) returns jsonb
language sql stable security definer set search_path = '' as $$
  select jsonb_strip_nulls(jsonb_build_object(
    'schema', 5,
    'role', case when is_admin then 'administrator' when is_member then 'member'
      when user_id is not null then 'signed up' else 'anonymous' end,
    'email', kiwi.email_of(user_id), 'key', key_scope))
  from kiwi.current_caller()
$$;

-- {add} or {remove}, each an email address, or neither. Returns the members.
create or replace function public.kiwi_manage_members(request text) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  asked jsonb := request;
  account uuid;
begin
  perform kiwi.member_who_may('manage');
  if asked ?| '{add, remove}' then perform kiwi.require_admin(); end if;
  if asked ? 'add' then
    -- Anyone can sign up under an address. Only its holder can confirm it.
    select id into account from auth.users
    where lower(email) = lower(asked ->> 'add') and email_confirmed_at is not null;
    if not found then
      perform kiwi.fail(404, format('No confirmed account has the address %s.', asked ->> 'add'),
        'They first run kiwi login --sign-up, and follow the link in the email if one comes.');
    end if;
    insert into public.kiwi_members values (account) on conflict do nothing;
  elsif asked ? 'remove' then
    account := kiwi.member_with(asked ->> 'remove');
    delete from public.kiwi_members where user_id = account;
  end if;
  return jsonb_build_object('members', array(
    select jsonb_build_object('email', kiwi.email_of(user_id), 'addedAt', kiwi.iso(added_at))
    from public.kiwi_members order by kiwi.email_of(user_id)));
end $$;

create or replace function kiwi.describe_key(key public.kiwi_keys) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_strip_nulls(jsonb_build_object(
    'id', key.id, 'name', key.name, 'scope', key.scope, 'email', kiwi.email_of(key.user_id),
    'createdAt', kiwi.iso(key.created_at), 'expiresAt', kiwi.iso(key.expires_at),
    'state', case when key.revoked_at is not null then 'revoked'
      when key.expires_at <= now() then 'expired' else 'active' end))
$$;

-- {name, scope, days, email}. The answer holds the key itself, which is stored nowhere.
create or replace function public.kiwi_create_key(request text) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  holder uuid := (kiwi.member_who_may('manage')).user_id;
  asked jsonb := request;
  secret text := 'kiwi_' || replace(gen_random_uuid()::text || gen_random_uuid(), '-', '');
  key public.kiwi_keys;
begin
  if asked ? 'email' and kiwi.member_with(asked ->> 'email') is distinct from holder then
    perform kiwi.require_admin();
    holder := kiwi.member_with(asked ->> 'email');
  elsif holder is null then
    perform kiwi.fail(400, 'A key acts for a member, and the secret key is none.',
      'Name the member with --for EMAIL.');
  end if;
  insert into public.kiwi_keys (user_id, name, scope, hash, expires_at)
  values (holder, asked ->> 'name', asked ->> 'scope', kiwi.hash_of(secret),
    now() + make_interval(days => (asked ->> 'days')::int))
  returning * into key;
  return kiwi.describe_key(key) || jsonb_build_object('key', secret);
end $$;

-- {revoke}, a key's id or name, or nothing. Returns the caller's keys; to an administrator, all.
create or replace function public.kiwi_manage_keys(request text) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  caller kiwi.caller := kiwi.member_who_may('manage');
  named text := request::jsonb ->> 'revoke';
  revoked int;
begin
  if named is not null then
    update public.kiwi_keys set revoked_at = now()
    where named in (id::text, name) and revoked_at is null
      and (caller.is_admin or user_id = caller.user_id);
    get diagnostics revoked = row_count;
    if revoked = 0 then
      perform kiwi.fail(404, format('You have no key "%s" to revoke.', named),
        'List the keys with: kiwi registry keys');
    elsif revoked > 1 then
      perform kiwi.fail(400, format('%s keys are named "%s".', revoked, named),
        'Give the id that kiwi registry keys shows.');
    end if;
  end if;
  return jsonb_build_object('keys', array(
    select kiwi.describe_key(key) from public.kiwi_keys key
    where caller.is_admin or user_id = caller.user_id order by created_at));
end $$;

-- {type, id} with {add} or {remove}, each an owner's email address, {visibility}, or none of them.
create or replace function public.kiwi_manage_item(request text) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  asked jsonb := request;
  changing boolean := asked ?| '{add, remove, visibility}';
  caller kiwi.caller := kiwi.member_who_may(case when changing then 'manage' else 'read' end);
  item public.kiwi_items := kiwi.visible_item(caller, asked);
begin
  if item.id is null then
    perform kiwi.fail(404, format('The registry has no %s:%s.', asked ->> 'type', asked ->> 'id'),
      'List what it has with: kiwi search "*" --source registry');
  end if;
  if changing then
    perform from public.kiwi_items where id = item.id for update;
    perform kiwi.require_owner(caller, item);
  end if;
  if asked ? 'add' then
    insert into public.kiwi_owners values (item.id, kiwi.member_with(asked ->> 'add'))
    on conflict do nothing;
  elsif asked ? 'remove' then
    delete from public.kiwi_owners
    where item_id = item.id and lower(kiwi.email_of(user_id)) = lower(asked ->> 'remove');
    if not found then
      perform kiwi.fail(404, format('%s is not an owner.', asked ->> 'remove'),
        format('List the owners with: kiwi registry owners %s:%s', item.type, item.name));
    elsif not caller.is_admin and not exists (
      select from public.kiwi_owners join public.kiwi_members using (user_id) where item_id = item.id
    ) then
      perform kiwi.fail(409, 'That would leave the item without an owner.', 'Add another first.');
    end if;
  elsif asked ? 'visibility' then
    update public.kiwi_items set visibility = asked ->> 'visibility' where id = item.id
    returning * into item;
  end if;
  return jsonb_build_object('visibility', item.visibility, 'owners', array(
    select kiwi.email_of(user_id) from public.kiwi_owners where item_id = item.id order by 1));
end $$;

grant execute on function public.kiwi_status, public.kiwi_manage_members, public.kiwi_create_key,
  public.kiwi_manage_keys, public.kiwi_manage_item to anon, authenticated, service_role;

notify pgrst, 'reload schema';
