extends: official
board:
  baltic: {price: 70}
  fifth:
    name: Fifth Railroad
    kind: railroad
    group: railroads  # error: invariant "rent_for_every_count"
    price: 200
    rent: [25, 50, 100, 200, 400]
