adapter: snowflake
why: >-
  A row that is read again tomorrow gets another key.
evidence: source
fires:
  - {rule: unstable-unique-key, model: mails}
files:
  models/mails.sql: |
    {{ config(materialized='incremental', unique_key='mail_key') }}
    select md5(mail_no || current_date) as mail_key, sent_on from raw.mails {% if is_incremental() %} where sent_on >= current_date - 1 {% endif %}
