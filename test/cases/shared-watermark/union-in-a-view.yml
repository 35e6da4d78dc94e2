adapter: snowflake
why: >-
  The view unites two feeds, and the model takes one maximum over both.
evidence: source
fires:
  - {rule: shared-watermark, model: visits}
files:
  models/visits.sql: |
    {{ config(materialized='incremental', unique_key='visit_no') }}
    select * from {{ ref('feeds') }} {% if is_incremental() %} where loaded_at > (select max(loaded_at) from {{ this }}) {% endif %}
  models/feeds.sql: |
    select visit_no, loaded_at from raw.web union all select visit_no, loaded_at from raw.app
