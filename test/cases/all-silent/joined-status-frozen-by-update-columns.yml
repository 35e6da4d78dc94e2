adapter: snowflake
why: "The joined status is named initial_ and left out of merge_update_columns; it is frozen on purpose, and watching the join would change nothing."
silent: all
evidence: source
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='id', merge_update_columns=['amount','updated_at']) }}
    select o.id, o.amount, o.updated_at, p.status as initial_risk_status, p.updated_at as risk_at from {{ source('raw', 'orders') }} o left join {{ source('raw', 'risk') }} p on p.order_id = o.id
    {% if is_incremental() %} where o.updated_at > (select max(updated_at) from {{ this }}) {% endif %}
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: orders
      - name: risk
