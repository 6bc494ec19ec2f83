packages:
  - packages/*
  - examples
  - bench
  - test

# Makes `npx -y pnpm <script>` the whole set-up on a fresh clone.
verifyDepsBeforeRun: install

allowBuilds:
  esbuild: false
