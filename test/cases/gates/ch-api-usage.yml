adapter: clickhouse
why: The key leaves out the endpoint while only touched endpoints are recomputed, so a tenant's other endpoints of that day are deleted.
gates:
- ch_api_usage
evidence: source
files:
  models/marts/ch_api_usage.sql: |
    {{
        config(
            materialized='incremental',
            incremental_strategy='delete+insert',
            unique_key=['tenant_id', 'day'],
            engine='MergeTree()',
            order_by='(tenant_id, day)'
        )
    }}

    with calls as (
        select
            tenant_id,
            endpoint,
            toDate(called_at) as day,
            latency_ms,
            inserted_at
        from {{ source('api', 'calls') }}
    )

    select
        tenant_id,
        day,
        endpoint,
        count() as requests,
        quantileExact(0.95)(latency_ms) as p95,
        max(inserted_at) as last_inserted_at
    from calls
    {% if is_incremental() %}
    where (tenant_id, day, endpoint) in (select tenant_id, day, endpoint from calls where inserted_at >= (select max(last_inserted_at) from {{ this }}))
    {% endif %}
    group by tenant_id, day, endpoint
  models/staging/sources.yml: |
    version: 2
    sources:
    - name: api
      tables:
      - name: calls
