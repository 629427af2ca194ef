# A made-up shop that nobody has checked.
handle: sklad#127.0.0.1:8788
name: Furniture Depot / Склад мебели (example)
listings: listings.json
contacts:
  email: depot@sklad.example
selling:
  default:
    strategy: boulware
    terms:
      price_rub: { maxDiscountPct: 8 }
      delivery_days: { ideal: 10, limit: 6 }
