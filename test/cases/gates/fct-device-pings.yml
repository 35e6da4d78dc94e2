adapter: snowflake
why: The watermark is on device time although rows are loaded later, so late pings are skipped.
evidence: source
gates:
- fct_device_pings
files:
  models/marts/fct_device_pings.sql: |
    {{
        config(
            materialized='incremental',
            unique_key='ping_id'
        )
    }}

    with pings as (
        select
            id as ping_id,
            device_id,
            battery_pct,
            device_time::timestamp_ntz as pinged_at,
            _loaded_at
        from {{ source('iot', 'pings') }}
    )

    select
        ping_id,
        device_id,
        battery_pct,
        pinged_at,
        _loaded_at
    from pings
    {% if is_incremental() %}
    where pinged_at > (select max(pinged_at) from {{ this }})
    {% endif %}
  models/staging/sources.yml: |
    version: 2
    sources:
    - name: iot
      tables:
      - name: pings
        loaded_at_field: _loaded_at
