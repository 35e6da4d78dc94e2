adapter: snowflake
why: >-
  The table is clustered by the day of the filtered time.
evidence: source
fires:
  - {rule: merge-without-predicates, model: mails}
files:
  models/mails.sql: |
    {{ config(materialized='incremental', unique_key='mail_no', cluster_by=['sent_at::date']) }}
    select mail_no, sent_at from raw.mails {% if is_incremental() %} where sent_at >= current_date - 3 {% endif %}
