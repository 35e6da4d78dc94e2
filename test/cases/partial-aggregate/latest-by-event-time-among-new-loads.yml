adapter: snowflake
why: >-
  An old form that is loaded late is the latest of its run, and replaces a newer choice.
evidence: source
fires:
  - {rule: partial-aggregate, model: subject}
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='person_id') }}
    select person_id, max_by(allows_marketing, signed_at) as allows_marketing, max(ingested_at) as ingested_at
    from raw.consent_forms
    {% if is_incremental() %} where ingested_at > (select max(ingested_at) from {{ this }}) {% endif %}
    group by 1
