adapter: postgres
why: >-
  The source has a load time of its own, so an edit from before the last run can arrive after it.
evidence: source
fires:
  - {rule: watermark-column-mismatch, model: subject}
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='claim_id') }}
    select claim_id, fee, current_timestamp as built_at from {{ source('raw', 'claims') }}
    {% if is_incremental() %} where sec_date_edit > (select max(built_at) from {{ this }}) {% endif %}
  models/sources.yml: |
    sources: [{name: raw, loaded_at_field: _loaded_at, tables: [{name: claims}]}]
