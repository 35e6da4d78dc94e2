adapter: snowflake
why: >-
  The March of two years has one key.
evidence: source
fires:
  - {rule: non-unique-key, model: subject}
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key=['month_no', 'ward_id']) }}
    select year(admitted_at) as year_no, month(admitted_at) as month_no, ward_id, count(*) as admissions
    from raw.admissions
    {% if is_incremental() %} where admitted_at >= date_trunc('month', current_date - 40) {% endif %}
    group by 1, 2, 3
