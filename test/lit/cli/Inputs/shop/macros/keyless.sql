{% macro keyless() %}
{{ config(materialized='incremental', incremental_strategy='merge') }}
{% endmacro %}
