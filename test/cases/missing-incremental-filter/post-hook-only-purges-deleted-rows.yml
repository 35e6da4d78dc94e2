adapter: postgres
why: >-
  The hook reads the input to purge deleted contacts, and marks nothing there as done.
evidence: source
fires:
  - {rule: missing-incremental-filter, model: subject}
files:
  models/subject.sql: |
    {{ config(materialized='incremental',
              post_hook="delete from {{ this }} where id in (select id from raw.contacts where is_deleted)") }}
    select id, name from raw.contacts
