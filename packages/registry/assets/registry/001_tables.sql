-- Kiwi's tables. Each name starts with kiwi_, so they can share a project with any others.
-- What the API must not offer lives in the schema kiwi.

create schema if not exists kiwi;

create table if not exists public.kiwi_members (
  user_id uuid primary key references auth.users (id) on delete cascade,
  added_at timestamptz not null default now()
);

create table if not exists public.kiwi_keys (
  id uuid primary key default gen_random_uuid(),
  user_id uuid not null references public.kiwi_members on delete cascade,
  name text not null check (length(name) between 1 and 100),
  scope text not null check (scope in ('read', 'publish')),
  -- SHA-256. A key is random and long, so a slower hash would add nothing.
  hash text not null unique,
  created_at timestamptz not null default now(),
  expires_at timestamptz,
  revoked_at timestamptz
);

create table if not exists public.kiwi_items (
  id bigint generated always as identity primary key,
  type text collate "C" not null check (length(type) between 1 and 128),
  name text collate "C" not null check (length(name) between 1 and 255),
  visibility text not null check (visibility in ('private', 'members', 'public')),
  download_count bigint not null default 0,
  -- From the highest active version, so that a search reads one table. Null if there is none.
  latest_id bigint,
  published_at timestamptz,
  terms tsvector,
  marks text[],
  unique (name, type)
);

-- Without fastupdate a search never has to read a list of pending entries.
create index if not exists kiwi_items_terms on public.kiwi_items using gin (terms)
  with (fastupdate = off);
create index if not exists kiwi_items_marks on public.kiwi_items using gin (marks)
  with (fastupdate = off);
create index if not exists kiwi_items_recent on public.kiwi_items (published_at desc);

create table if not exists public.kiwi_owners (
  item_id bigint not null references public.kiwi_items,
  user_id uuid not null references auth.users (id) on delete cascade,
  primary key (item_id, user_id)
);

create table if not exists public.kiwi_versions (
  id bigint generated always as identity primary key,
  item_id bigint not null references public.kiwi_items,
  version text not null check (
    length(version) <= 256
    and version ~ '^((0|[1-9][0-9]*)\.){2}(0|[1-9][0-9]*)(-[0-9A-Za-z.-]+)?(\+[0-9A-Za-z.-]+)?$'
  ),
  hash text not null,
  state text not null default 'active' check (state in ('active', 'withdrawn', 'purged')),
  changelog text,
  published_at timestamptz not null default clock_timestamp(),
  published_by uuid,
  -- A purge empties the rest.
  depends text[] not null default '{}',
  listing jsonb check (jsonb_typeof(listing) = 'object'),
  body text,
  -- Words as Kiwi's own index reads them, weighted A for names, B for descriptions, C for text.
  terms tsvector,
  -- What it can be filtered and looked up by, such as tag:soil, alias:earth or link:compost.
  marks text[],
  -- A list of {path, base64, executable}.
  files jsonb check (jsonb_typeof(files) = 'array'),
  check ((state = 'purged') = (files is null)),
  unique (item_id, version)
);

create or replace function kiwi.fail(status int, message text, hint text) returns void
language plpgsql set search_path = '' as $$
begin
  -- PostgREST answers the code PT403 with the status 403, and so on.
  raise exception using errcode = 'PT' || status, message = message, hint = hint;
end $$;

-- A trigger, because the secret key passes by row security and must not rewrite history either.
create or replace function kiwi.keep_versions() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  allowed public.kiwi_versions := old;
begin
  if tg_op = 'UPDATE' then
    if new.state = 'withdrawn' and old.state = 'active' then
      allowed.state := 'withdrawn';
    elsif new.state = 'purged' then
      allowed.state := 'purged';
      allowed.depends := '{}';
      select null, null, null, null, null
        into allowed.listing, allowed.body, allowed.terms, allowed.marks, allowed.files;
    end if;
    if new is not distinct from allowed then return new; end if;
  end if;
  perform kiwi.fail(403, 'A published version never changes.',
    'Publish a higher version, or withdraw or purge this one.');
end $$;

create or replace trigger keep_rows before update or delete on public.kiwi_versions
  for each row execute function kiwi.keep_versions();
create or replace trigger keep_table before truncate on public.kiwi_versions
  for each statement execute function kiwi.keep_versions();

-- Renaming an item would free its numbers for other bytes.
create or replace function kiwi.keep_names() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform kiwi.fail(403, 'A published item keeps its id.', 'Publish it under the new id too.');
end $$;

create or replace trigger keep_names before update of type, name on public.kiwi_items
  for each row execute function kiwi.keep_names();

alter table public.kiwi_members enable row level security;
alter table public.kiwi_keys enable row level security;
alter table public.kiwi_items enable row level security;
alter table public.kiwi_owners enable row level security;
alter table public.kiwi_versions enable row level security;
