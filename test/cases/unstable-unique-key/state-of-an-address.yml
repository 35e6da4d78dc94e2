adapter: snowflake
why: >-
  Beside a city, `state` is a place.
evidence: source
silent: [unstable-unique-key]
files:
  models/cities.sql: |
    {{ config(materialized='incremental', unique_key=['city', 'state']) }}
    select city, state, population, updated_at from raw.cities
    {% if is_incremental() %} where updated_at >= (select max(updated_at) from {{ this }}) {% endif %}
