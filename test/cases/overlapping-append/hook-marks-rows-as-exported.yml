adapter: postgres
why: The post-hook sets the flag that the filter tests, so a row in the window is appended only once.
evidence: source
silent: [overlapping-append]
files:
  models/exports.sql: |
    {{ config(materialized='incremental', incremental_strategy='append',
              post_hook="update raw.events set exported = true where id in (select id from {{ this }})") }}
    select id, created_at from raw.events
    {% if is_incremental() %} where created_at >= current_date - 30 and not exported {% endif %}
