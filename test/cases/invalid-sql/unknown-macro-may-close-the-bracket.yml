adapter: postgres
why: The text of the missing macro may close the bracket, and `<<=` and `>>=` are operators of Postgres.
evidence: source
silent: [invalid-sql, branch-syntax-error]
files:
  packages.yml: |
    packages: [{package: someone/absent, version: 1.0.0}]
  models/events.sql: |
    {{ config(materialized='incremental', unique_key='id') }}
    select id from (select id from raw.events {{ absent.finish() }}
  models/visits.sql: |
    {{ config(materialized='incremental', unique_key='id') }}
    select id from raw.visits where address <<= network and network >>= address
