packages:
  - packages/*
  - examples
  - bench
  - test

# Makes `npx -y pnpm <script>` the whole set-up on a fresh clone.
verifyDepsBeforeRun: install

allowBuilds:
  esbuild: false
  koffi: false

# The tests need an Express 5 whose router hides the patterns of its mounts.
overrides:
  express@5.1.0>router: 2.2.0
