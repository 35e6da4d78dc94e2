adapter: trino
why: Both sides of the left join are filtered, so an updated invoice loses its unchanged tax record.
gates:
- lake_invoice_tax
evidence: source
files:
  models/marts/lake_invoice_tax.sql: |
    {{
        config(
            materialized='incremental',
            incremental_strategy='merge',
            unique_key='invoice_id'
        )
    }}

    with invoices as (
        select
            invoice_id,
            net_amount,
            status,
            updated_at
        from {{ source('ar', 'invoices') }}
        {% if is_incremental() %}
        where updated_at >= (select coalesce(max(updated_at), cast('1970-01-01' as timestamp)) from {{ this }})
        {% endif %}
    ),

    tax as (
        select
            invoice_id,
            tax_amount
        from {{ source('ar', 'invoice_tax') }}
        {% if is_incremental() %}
        where created_at >= (select coalesce(max(updated_at), cast('1970-01-01' as timestamp)) from {{ this }})
        {% endif %}
    )

    select
        i.invoice_id,
        i.status,
        i.net_amount + coalesce(t.tax_amount, 0) as gross_amount,
        i.updated_at
    from invoices i
    left join tax t on t.invoice_id = i.invoice_id
  models/staging/sources.yml: |
    version: 2
    sources:
    - name: ar
      tables:
      - name: invoices
        columns:
        - name: invoice_id
          data_tests:
          - unique
          - not_null
      - name: invoice_tax
        description: Written once in the transaction that creates the invoice; never changes.
        columns:
        - name: invoice_id
          data_tests:
          - unique
          - not_null
