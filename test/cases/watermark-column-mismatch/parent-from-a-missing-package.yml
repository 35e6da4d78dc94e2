adapter: snowflake
why: >-
  The parent is not installed, and may well stamp its rows with the clock too.
evidence: source
silent: [watermark-column-mismatch]
files:
  models/visit_facts.sql: |
    {{ config(materialized='incremental', unique_key='visit_no') }}
    select v.visit_no, current_timestamp() as modified_at from {{ ref('visits') }} v
    {% if is_incremental() %} where v.modified_at >= (select max(t.modified_at) from {{ this }} t) {% endif %}
  packages.yml: |
    packages:
      - {package: example/web, version: 1.0.0}
