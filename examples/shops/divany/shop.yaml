# A made-up shop, with its own endpoint. Its numbers have right check digits and belong to nobody.
handle: divany#127.0.0.1:8788
name: Диваны и кресла (пример)
description: Выдуманный магазин мягкой мебели. Ничего не продаёт на самом деле.
listings: listings.csv
details: [Ширина, Материал]
contacts:
  email: sales@divany.example
  phone: '+7 000 000-00-01'
  address: Выдуманная улица, 1
  hours: Каждый день, 10:00–20:00
credentials: [credential.json]
operator:
  name: ООО «Выдуманные диваны»
  contact: agent@divany.example
  profile:
    inn: '9999000013'
    ogrn: '1999999000010'
    passport: { id: AP-2000-000001, url: 'https://divany.example/passport.json' }
    residency: RU
direct:
  url: http://127.0.0.1:8789
  port: 8789
selling:
  default:
    walkAway: 0.2
    terms:
      price_rub: { maxDiscountPct: 15, weight: 2 }
      delivery_days: { ideal: 14, limit: 3, weight: 1, min: 2 }
