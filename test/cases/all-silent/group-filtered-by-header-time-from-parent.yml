adapter: snowflake
why: The parent gives all lines of an invoice the same header time, so the filter passes whole invoices.
evidence: source
silent: all
files:
  models/subject.sql: "{{ config(materialized='incremental', incremental_strategy='merge', unique_key='invoice_id') }}\nselect invoice_id, max(invoice_updated_at) as invoice_updated_at, sum(amount) as total\
    \ from {{ ref('int_lines') }} \n{% if is_incremental() %} where invoice_updated_at > (select max(invoice_updated_at) from {{ this }}) {% endif %}\n group by 1\n"
  models/int_lines.sql: |
    select i.invoice_id, l.amount, i.updated_at as invoice_updated_at from {{ source('raw', 'invoices') }} i join {{ source('raw', 'invoice_lines') }} l on l.invoice_id = i.invoice_id
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: invoice_lines
      - name: invoices
