adapter: trino
why: Trino's greatest is NULL when terminated_at is NULL, so active employees never pass the incremental filter.
gates:
- lake_employees
evidence: source
files:
  models/marts/lake_employees.sql: |
    {{
        config(
            materialized='incremental',
            incremental_strategy='merge',
            unique_key='employee_id'
        )
    }}

    with employees as (
        select
            employee_id,
            department,
            terminated_at,
            greatest(updated_at, terminated_at) as changed_at
        from {{ source('hr', 'employees') }}
    )

    select
        employee_id,
        department,
        terminated_at is null as is_active,
        changed_at
    from employees
    {% if is_incremental() %}
    where changed_at >= (select coalesce(max(changed_at), cast('1970-01-01' as timestamp)) from {{ this }})
    {% endif %}
  models/staging/sources.yml: |
    version: 2
    sources:
    - name: hr
      tables:
      - name: employees
        description: terminated_at is stamped when the exit is recorded and is NULL until
          then.
        columns:
        - name: employee_id
          data_tests:
          - unique
          - not_null
