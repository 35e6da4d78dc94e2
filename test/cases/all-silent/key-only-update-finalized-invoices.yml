adapter: snowflake
why: "Only finalized invoices are summed, and the merge is insert-only on purpose."
silent: all
evidence: source
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='order_id', merge_update_columns=['order_id']) }}
    select o.id as order_id, o.invoiced_at, sum(l.amount) as total from {{ source('raw', 'invoices') }} o join {{ source('raw', 'invoice_lines') }} l on l.invoice_id = o.id where o.status = 'finalized' group by 1,2
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: invoice_lines
      - name: invoices
