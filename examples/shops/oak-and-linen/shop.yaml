# A made-up shop. It has no endpoint of its own, so its hub relays everything.
handle: oak-and-linen#127.0.0.1:8788
name: Oak & Linen (example)
description: A made-up furniture shop. It sells nothing for real.
listings: listings.csv
details: [Width, Material]
contacts:
  email: hello@oak-and-linen.example
  website: https://oak-and-linen.example
  hours: Monday to Saturday, 9 to 6
credentials: [credential.json]
selling:
  default:
    walkAway: 0.2
    terms:
      price_rub: { maxDiscountPct: 20, weight: 1 }
      delivery_days: { ideal: 21, limit: 5, weight: 1 }
  notForSale: [lamp]
