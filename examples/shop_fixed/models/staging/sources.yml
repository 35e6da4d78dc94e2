sources:
  - name: app
    tables:
      - name: page_views
        config:
          loaded_at_field: loaded_at
      - name: orders
      - name: payments
      - name: shipments
