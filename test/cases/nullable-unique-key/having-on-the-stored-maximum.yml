adapter: snowflake
why: >-
  The `having` reads groups again, and the group with no server has a NULL key.
evidence: source
fires:
  - {rule: nullable-unique-key, model: servers}
files:
  models/servers.sql: |
    {{ config(materialized='incremental', unique_key='server_no') }}
    select s.server_no, max(p.received_at) as received_at
    from raw.pings p left join raw.servers s on s.host = p.host
    group by 1
    {% if is_incremental() %} having max(p.received_at) >= (select max(received_at) from {{ this }}) {% endif %}
