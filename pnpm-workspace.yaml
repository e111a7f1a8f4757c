packages:
  - apps/*
  - examples
  - packages/*
engineStrict: true
# Nothing here needs an install script, so none may run.
ignoredBuiltDependencies:
  - "@photostructure/sqlite"
  - esbuild
