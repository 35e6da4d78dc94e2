adapter: postgres
why: >-
  The anti-join leaves only the new sources, so each run numbers them from 1 again.
evidence: source
fires:
  - {rule: partial-window, model: subject}
files:
  models/subject.sql: |
    {{ config(materialized='incremental', incremental_strategy='append') }}
    select row_number() over (order by s.name) as source_key, s.name
    from raw.sources s
    {% if is_incremental() %} where not exists (select 1 from {{ this }} t where t.name = s.name) {% endif %}
