adapter: postgres
why: >-
  A parent that did not change is not among the filtered rows, so its title is stored as NULL.
evidence: source
fires:
  - {rule: partial-join, model: subject}
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='issue_id') }}
    with issues as (
      select issue_id, parent_id, title, updated_at from raw.issues
      {% if is_incremental() %} where updated_at > (select max(updated_at) from {{ this }}) {% endif %}
    )
    select i.issue_id, p.title as parent_title, i.updated_at
    from issues i left join issues p on i.parent_id = p.issue_id
