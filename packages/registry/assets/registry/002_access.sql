-- Who may see what. No table has a policy for writing, so whatever has been granted, only the
-- functions of the later migrations can change a row.

do $$ begin
  create type kiwi.caller as (
    user_id uuid,
    is_member boolean,
    is_admin boolean,
    -- 'read' or 'publish' for an API key, which acts for the member who holds it.
    key_scope text
  );
exception when duplicate_object then null;
end $$;

create or replace function kiwi.signed_in() returns kiwi.caller
language sql stable security definer set search_path = '' as $$
  select auth.uid(),
    exists (select from public.kiwi_members where user_id = auth.uid()),
    -- This stays the request's role inside a function that runs as its definer.
    current_setting('role') = 'service_role',
    null::text
$$;

create or replace function kiwi.hash_of(key text) returns text
language sql immutable set search_path = '' as $$
  select encode(sha256(convert_to(key, 'UTF8')), 'hex')
$$;

-- As signed_in, unless the request carries an API key.
create or replace function kiwi.current_caller() returns kiwi.caller
language plpgsql stable set search_path = '' as $$
declare
  headers jsonb := nullif(current_setting('request.headers', true), '');
  key public.kiwi_keys;
  problem text;
begin
  -- Supabase Lite takes on no role if it was started before any table had row security.
  if current_setting('role') = 'none' then
    perform kiwi.fail(401, 'The registry''s server does not tell the database who is asking.',
      'Restart it, now that it has Kiwi''s schema.');
  end if;
  if headers ->> 'x-kiwi-key' is null then return kiwi.signed_in(); end if;
  select * into key from public.kiwi_keys where hash = kiwi.hash_of(headers ->> 'x-kiwi-key');
  problem := case
    when key.id is null then 'is not one of this registry''s'
    when key.revoked_at is not null then 'was revoked'
    when key.expires_at <= now() then 'has expired'
  end;
  if problem is not null then
    perform kiwi.fail(401, format('The key in KIWI_API_KEY %s.', problem),
      'A member can make a new one with: kiwi registry keys create NAME');
  end if;
  return (key.user_id, true, false, key.scope)::kiwi.caller;
end $$;

create or replace function kiwi.owns(caller kiwi.caller, item bigint) returns boolean
language sql stable set search_path = '' as $$
  select caller.is_admin or caller.is_member and exists (
    select from public.kiwi_owners where item_id = item and user_id = caller.user_id
  )
$$;

create or replace function kiwi.sees(caller kiwi.caller, item bigint, visibility text)
returns boolean language plpgsql stable security definer set search_path = '' as $$
begin
  return visibility = 'public'
    or visibility = 'members' and caller.is_member
    or kiwi.owns(caller, item);
end $$;

-- The caller, provided that they are a member or an administrator. `act` is 'read', 'publish' or
-- 'manage'; the last is closed to API keys, or a leaked one could outlive its revocation.
create or replace function kiwi.member_who_may(act text) returns kiwi.caller
language plpgsql stable set search_path = '' as $$
declare
  caller kiwi.caller := kiwi.current_caller();
begin
  if caller.is_admin then
    return caller;
  elsif caller.user_id is null then
    perform kiwi.fail(401, 'You are not signed in to the registry.',
      'Run kiwi login, or set KIWI_API_KEY.');
  elsif not caller.is_member then
    perform kiwi.fail(403, 'You are signed in, but not a member of this registry.',
      'Ask an administrator to run: kiwi registry members add YOUR_EMAIL');
  elsif act = 'manage' and caller.key_scope is not null then
    perform kiwi.fail(403, 'An API key cannot manage keys, owners or members.',
      'Unset KIWI_API_KEY and run kiwi login.');
  elsif act = 'publish' and caller.key_scope = 'read' then
    perform kiwi.fail(403, 'The key in KIWI_API_KEY is read-only.',
      'Use one made with: kiwi registry keys create NAME --publish');
  end if;
  return caller;
end $$;

create or replace function kiwi.require_admin() returns void
language plpgsql stable set search_path = '' as $$
begin
  if not (kiwi.member_who_may('manage')).is_admin then
    perform kiwi.fail(403, 'Only an administrator may do this.',
      'Run the command with SUPABASE_SECRET_KEY set.');
  end if;
end $$;

create or replace function kiwi.require_owner(caller kiwi.caller, item public.kiwi_items)
returns void language plpgsql stable set search_path = '' as $$
begin
  if not kiwi.owns(caller, item.id) then
    perform kiwi.fail(403, format('You are not an owner of %s:%s.', item.type, item.name),
      format('Use another id, or ask an owner or an administrator to run: '
        'kiwi registry owners add %s:%s YOUR_EMAIL', item.type, item.name));
  end if;
end $$;

-- The item that {type, id} names. One that is hidden from the caller looks like none: all null.
create or replace function kiwi.visible_item(caller kiwi.caller, ref jsonb)
returns public.kiwi_items language sql stable set search_path = '' as $$
  select * from public.kiwi_items
  where name = ref ->> 'id' and type = ref ->> 'type' and kiwi.sees(caller, id, visibility)
$$;

drop policy if exists readers on public.kiwi_items;
create policy readers on public.kiwi_items for select
  using (kiwi.sees((select kiwi.signed_in()), id, visibility));

drop policy if exists readers on public.kiwi_versions;
create policy readers on public.kiwi_versions for select
  using (exists (select from public.kiwi_items item where item.id = item_id));

drop policy if exists readers on public.kiwi_owners;
create policy readers on public.kiwi_owners for select
  using ((select (kiwi.signed_in()).is_member)
    and exists (select from public.kiwi_items item where item.id = item_id));

drop policy if exists readers on public.kiwi_members;
create policy readers on public.kiwi_members for select
  using ((select (kiwi.signed_in()).is_member));

drop policy if exists readers on public.kiwi_keys;
create policy readers on public.kiwi_keys for select using (user_id = (select auth.uid()));

-- A project need not grant anything by default.
grant select on public.kiwi_items, public.kiwi_versions, public.kiwi_owners, public.kiwi_members,
  public.kiwi_keys to anon, authenticated, service_role;
grant execute on function kiwi.sees, kiwi.signed_in to anon, authenticated, service_role;
