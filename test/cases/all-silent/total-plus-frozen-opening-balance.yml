adapter: snowflake
why: "The stored value is a frozen opening balance that never includes the total, so nothing is counted twice."
silent: all
evidence: source
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='id', full_refresh=false) }}
    with s as (select account_id as id, sum(amount) as movements from {{ source('raw', 'ledger') }} group by 1)
    select s.id, {% if is_incremental() %} coalesce(t.opening_balance, a.opening_balance) {% else %} a.opening_balance {% endif %} as opening_balance, s.movements + {% if is_incremental() %} coalesce(t.opening_balance, a.opening_balance) {% else %} a.opening_balance {% endif %} as balance from s join {{ source('raw', 'accounts') }} a on a.id = s.id
    {% if is_incremental() %} left join {{ this }} t on t.id = s.id {% endif %}
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: accounts
      - name: ledger
