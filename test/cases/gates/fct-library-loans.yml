adapter: duckdb
why: Loans are read by checkout time, so a later return is never recorded.
evidence: source
gates:
- fct_library_loans
files:
  models/marts/fct_library_loans.sql: |
    {{
        config(
            materialized='incremental',
            unique_key='loan_id',
            incremental_strategy='delete+insert'
        )
    }}

    with loans as (
        select * from {{ ref('stg_loans') }}
        {% if is_incremental() %}
        where checked_out_at >= (select max(checked_out_at) from {{ this }})
        {% endif %}
    )

    select
        loan_id,
        patron_id,
        item_id,
        checked_out_at,
        returned_at,
        date_diff('day', checked_out_at, returned_at) as days_out
    from loans
  models/staging/stg_loans.sql: |
    with source as (
        select * from {{ source('library', 'loans') }}
    ),

    renamed as (
        select
            id as loan_id,
            patron_id,
            item_id,
            created_at as checked_out_at,
            returned_at,
            updated_at
        from source
    )

    select * from renamed
  models/staging/sources.yml: |
    version: 2
    sources:
    - name: library
      tables:
      - name: loans
