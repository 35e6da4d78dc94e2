adapter: snowflake
why: One arm takes the rows that are not stored, and the other those with a later update time than their stored copy.
evidence: source
silent: all
files:
  models/subject.sql: "{{ config(materialized='incremental', incremental_strategy='merge', unique_key='id') }}\nwith c as (select id,status,updated_at from {{ source('raw', 't') }}) \n{% if is_incremental()\
    \ %} , nw as (select c.* from c left join {{ this }} t on t.id=c.id where t.id is null), up as (select c.* from c left join {{ this }} t on t.id=c.id where c.updated_at>t.updated_at) select * from nw\
    \ union all select * from up  {% else %}  select * from c {% endif %}\n"
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: t
