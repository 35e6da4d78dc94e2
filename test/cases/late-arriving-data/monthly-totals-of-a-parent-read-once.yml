adapter: postgres
why: >-
  The current month is stored with its first days, and never read again.
evidence: source
fires:
  - {rule: late-arriving-data, model: subject}
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key=['filial', 'mes']) }}
    select * from {{ ref('totals') }}
    {% if is_incremental() %} where mes > (select max(mes) from {{ this }}) {% endif %}
  models/totals.sql: |
    select filial, date_trunc('month', (dados ->> 'saida')::date) as mes, sum(valor) as total from raw.vendas group by 1, 2
