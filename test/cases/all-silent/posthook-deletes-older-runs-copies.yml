adapter: postgres
why: "The post-hook deletes the earlier copy of every id in the input, so each id is stored once, with its current values."
silent: all
evidence: source
files:
  models/subject.sql: |
    {{ config(materialized='incremental', incremental_strategy='append', post_hook="delete from {{ this }} t using {{ source('raw', 'users') }} u where t.id = u.id and t.run_id <> '{{ invocation_id }}'") }}
    select id, email, '{{ invocation_id }}' as run_id from {{ source('raw', 'users') }}
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: users
