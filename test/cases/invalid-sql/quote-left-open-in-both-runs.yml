adapter: snowflake
why: The quote is never closed, so neither the first build nor a later run parses.
evidence: source
fires:
  - {rule: invalid-sql, model: events}
silent: [branch-syntax-error]
files:
  models/events.sql: |
    {{ config(materialized='incremental', unique_key='id') }}
    select id, loaded_at from raw.events where country = 'US
    {% if is_incremental() %} and loaded_at > (select max(loaded_at) from {{ this }}) {% endif %}
