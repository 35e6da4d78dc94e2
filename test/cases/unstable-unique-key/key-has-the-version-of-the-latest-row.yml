adapter: snowflake
why: >-
  The latest version of a day changes as the day goes on, and takes the key with it.
evidence: source
fires:
  - {rule: unstable-unique-key, model: closing}
files:
  models/closing.sql: |
    {{ config(materialized='incremental', unique_key=['account_no', 'version']) }}
    select account_no, posted_at::date as day, version, balance from raw.postings
    {% if is_incremental() %} where posted_at >= current_date - 1 {% endif %}
    qualify row_number() over (partition by account_no, posted_at::date order by version desc) = 1
