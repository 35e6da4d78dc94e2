adapter: postgres
why: >-
  The misspelled merge would leave the same rows as the default delete+insert does.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental', strategy='merge', unique_key='id') }}
    select id, amount, loaded_at from raw.payments
    {% if is_incremental() %} where loaded_at > (select max(loaded_at) from {{ this }}) {% endif %}
