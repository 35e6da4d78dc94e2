adapter: snowflake
why: >-
  Both inputs are timed by the invoice that they are joined on.
evidence: source
silent: [batch-filtered-lookup]
files:
  models/taxed_lines.sql: |
    {{ config(materialized='incremental', incremental_strategy='microbatch', batch_size='day', begin='2025-01-01', event_time='invoiced_at') }}
    select l.line_no, l.invoiced_at, t.rate
    from {{ source('app', 'lines') }} l join {{ source('app', 'taxes') }} t on t.invoice_id = l.invoice_id
  models/sources.yml: |
    sources:
      - name: app
        tables:
          - {name: lines, config: {event_time: invoiced_at}}
          - {name: taxes, config: {event_time: invoiced_at}}
