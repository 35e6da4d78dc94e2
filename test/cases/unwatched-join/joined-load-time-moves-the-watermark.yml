adapter: postgres
why: >-
  A new role raises the stored maximum, and only the practitioner's own time is compared with it.
evidence: source
fires:
  - {rule: unwatched-join, model: subject}
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='id') }}
    select p.id, r.role, greatest(p._airbyte_emitted_at, r._airbyte_emitted_at) as _airbyte_emitted_at
    from raw.practitioners p left join raw.roles r on r.practitioner_id = p.id
    {% if is_incremental() %} where p._airbyte_emitted_at > (select max(_airbyte_emitted_at) from {{ this }}) {% endif %}
