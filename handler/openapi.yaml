openapi: 3.1.0
info:
  title: seckill
  version: '1'
  license: {name: MIT, identifier: MIT}
  description: |
    A coupon flash-sale backend whose acknowledged orders are already on disk.

    Every answer is `{"success":true,"data":…}` or `{"success":false,"code":"SOLD_OUT","errorMsg":"…"}`. When a rule of the business says no, the status is 200 on shopper routes and 409 on the others, so test `success`. `errorMsg` is English, or Chinese when `Accept-Language` prefers it. Absent values are left out, and later releases may add fields.

    Order IDs are strings. Money is a whole number of minor units. Lists run from new to old.

    The schemas show clean input. Numbers may also come in quotes, and times as people type them, such as `2027-01-11 10:00`. A misspelt field is refused by name; fields sent back from a GET are accepted.

    A body holds at most 64 KiB from staff (8 MiB for sessions) and 8 KiB from anyone else.
servers: [{url: /}]
tags:
  - name: Buying
  - name: Waiting list and draw
  - name: Logging in
  - name: Shops
  - name: Vouchers
  - {name: Controls, description: 'Each holds on every instance by the time it answers, and is safe to repeat.'}
  - name: Orders
  - name: Payments and refunds
  - name: Redeeming
  - {name: Exports, description: 'Files are streamed. If one fails midway, the connection is dropped.'}
  - name: Webhooks
  - name: Keys
  - name: IDs
  - name: Service

# Any route may answer with one of these codes. Its own further ones are in its x-refusals.
x-refusals: [INVALID_INPUT, UNAUTHORIZED, FORBIDDEN, NOT_FOUND, METHOD_NOT_ALLOWED, TOO_LARGE, RATE_LIMITED, INTERNAL, BUSY, UNAVAILABLE, OUTCOME_UNKNOWN]

paths:
  /voucher-order/seckill/{id}:
    post:
      operationId: buySeckill
      tags: [Buying]
      summary: Buy a seckill voucher
      description: >-
        The answer comes only after the order is committed, and by default within 1.5 seconds. A repeat with the same
        `Idempotency-Key` gives the same order. After `OUTCOME_UNKNOWN`, send the request again to find out.
        `LIMIT_REACHED` wins over the sale's state.
      security: [{token: []}]
      parameters:
        - {$ref: '#/components/parameters/voucher'}
        - {$ref: '#/components/parameters/idempotencyKey'}
      responses: {'200': {$ref: '#/components/responses/Purchase'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [VOUCHER_NOT_FOUND, NOT_STARTED, ENDED, PAUSED, SOLD_OUT, LIMIT_REACHED, ORDER_CANCELLED, DRAW_ONLY]
  /voucher-order/{id}:
    post:
      operationId: buyOrdinary
      tags: [Buying]
      summary: Buy an ordinary voucher
      security: [{token: []}]
      parameters:
        - {$ref: '#/components/parameters/voucher'}
        - {$ref: '#/components/parameters/idempotencyKey'}
      responses: {'200': {$ref: '#/components/responses/Purchase'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [VOUCHER_NOT_FOUND, ENDED, PAUSED, LIMIT_REACHED, ORDER_CANCELLED]
    get:
      operationId: getOwnOrder
      tags: [Buying]
      summary: Read an own order
      security: [{token: []}]
      parameters:
        - {$ref: '#/components/parameters/order'}
      responses: {'200': {$ref: '#/components/responses/OwnOrder'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [ORDER_NOT_FOUND]
  /voucher-order:
    get:
      operationId: listOwnOrders
      tags: [Buying]
      summary: List the shopper's orders
      security: [{token: []}]
      parameters:
        - {$ref: '#/components/parameters/voucherId'}
        - {$ref: '#/components/parameters/cursor'}
        - {$ref: '#/components/parameters/limit'}
      responses: {'200': {$ref: '#/components/responses/OwnOrders'}, default: {$ref: '#/components/responses/Refusal'}}
  /voucher-order/{id}/qr:
    get:
      operationId: getOwnOrderQR
      tags: [Buying]
      summary: Read an order's QR code
      security: [{token: []}]
      parameters:
        - {$ref: '#/components/parameters/order'}
      responses: {'200': {$ref: '#/components/responses/QRCode'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [ORDER_NOT_FOUND]
  /voucher-order/{id}/cancel:
    post:
      operationId: cancelOwnOrder
      tags: [Buying]
      summary: Cancel an unpaid order
      security: [{token: []}]
      parameters:
        - {$ref: '#/components/parameters/order'}
      responses: {'200': {$ref: '#/components/responses/OwnOrder'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [ORDER_NOT_FOUND, WRONG_STATE]
  /voucher/{id}/entry:
    post:
      operationId: enter
      tags: [Waiting list and draw]
      summary: Join the waiting list, or enter the draw
      description: >-
        A repeat gives the same entry.
      security: [{token: []}]
      parameters:
        - {$ref: '#/components/parameters/voucher'}
      responses: {'200': {$ref: '#/components/responses/Entry'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [VOUCHER_NOT_FOUND, UNITS_FREE, NOT_STARTED, ENDED, PAUSED, LIMIT_REACHED]
    get:
      operationId: getEntry
      tags: [Waiting list and draw]
      summary: Read an own entry
      security: [{token: []}]
      parameters:
        - {$ref: '#/components/parameters/voucher'}
      responses: {'200': {$ref: '#/components/responses/Entry'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [VOUCHER_NOT_FOUND, ENTRY_NOT_FOUND]
    delete:
      operationId: leave
      tags: [Waiting list and draw]
      summary: Withdraw an entry
      security: [{token: []}]
      parameters:
        - {$ref: '#/components/parameters/voucher'}
      responses: {'200': {$ref: '#/components/responses/DoneOrRefused'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [VOUCHER_NOT_FOUND, ALREADY_ORDERED, DRAW_IN_PROGRESS]
  /voucher/{id}/draw:
    get:
      operationId: getDraw
      tags: [Waiting list and draw]
      summary: Read a draw
      security: []
      parameters:
        - {$ref: '#/components/parameters/voucher'}
      responses: {'200': {$ref: '#/components/responses/Draw'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [VOUCHER_NOT_FOUND, DRAW_NOT_FOUND]
  /voucher/{id}/draw/tickets:
    get:
      operationId: listTickets
      tags: [Waiting list and draw]
      summary: List the tickets in drawn order
      security: []
      parameters:
        - {$ref: '#/components/parameters/voucher'}
        - {$ref: '#/components/parameters/page'}
      responses: {'200': {$ref: '#/components/responses/Tickets'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [VOUCHER_NOT_FOUND, DRAW_NOT_FOUND, NOT_DRAWN]
  /user/code:
    post:
      operationId: sendCode
      tags: [Logging in]
      summary: Send a login code to a phone
      description: >-
        A code lasts 5 minutes and 5 tries. A phone gets 1 a minute and 10 a day.
      security: []
      parameters:
        - {$ref: '#/components/parameters/loginPhone'}
      responses: {'200': {$ref: '#/components/responses/DoneOrRefused'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [NOT_CONFIGURED]
  /user/login:
    post:
      operationId: logIn
      tags: [Logging in]
      summary: Trade a code for a token
      security: []
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Login'}}}}
      responses: {'200': {$ref: '#/components/responses/Token'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [WRONG_CODE, NOT_CONFIGURED]
  /user/me:
    get:
      operationId: getMe
      tags: [Logging in]
      summary: Read the shopper
      security: [{token: []}]
      responses: {'200': {$ref: '#/components/responses/User'}, default: {$ref: '#/components/responses/Refusal'}}
  /user/logout:
    post:
      operationId: logOut
      tags: [Logging in]
      summary: End the token
      security: [{token: []}]
      responses: {'200': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Refusal'}}
  /admin/sessions:
    post:
      operationId: openSessions
      tags: [Logging in]
      summary: Log in a site's own accounts
      security: [{key: [owner]}, {key: [sessions]}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Sessions'}}}}
      responses: {'200': {$ref: '#/components/responses/Tokens'}, default: {$ref: '#/components/responses/Refusal'}}
  /shop/{id}:
    get:
      operationId: getShop
      tags: [Shops]
      summary: Read a shop
      security: []
      parameters:
        - {$ref: '#/components/parameters/shop'}
      responses: {'200': {$ref: '#/components/responses/Shop'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [SHOP_NOT_FOUND]
  /shop/of/type:
    get:
      operationId: findShopsOfType
      tags: [Shops]
      summary: Find shops by type and distance
      description: >-
        5 a page. With `x` and `y`, those within 5 km, nearest first.
      security: []
      parameters:
        - {$ref: '#/components/parameters/typeId'}
        - {$ref: '#/components/parameters/x'}
        - {$ref: '#/components/parameters/y'}
        - {$ref: '#/components/parameters/current'}
      responses: {'200': {$ref: '#/components/responses/FoundShops'}, default: {$ref: '#/components/responses/Refusal'}}
  /shop/of/name:
    get:
      operationId: findShopsByName
      tags: [Shops]
      summary: Find shops by name
      description: >-
        10 a page.
      security: []
      parameters:
        - {$ref: '#/components/parameters/name'}
        - {$ref: '#/components/parameters/current'}
      responses: {'200': {$ref: '#/components/responses/FoundShops'}, default: {$ref: '#/components/responses/Refusal'}}
  /shop:
    post:
      operationId: createShop
      tags: [Shops]
      summary: Create a shop
      security: [{key: [owner]}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewShop'}}}}
      responses: {'200': {$ref: '#/components/responses/ID'}, default: {$ref: '#/components/responses/Refusal'}}
    put:
      operationId: editShop
      tags: [Shops]
      summary: Edit a shop
      description: >-
        Fields that are left out keep their values.
      security: [{key: [owner]}, {key: [manager]}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/ShopEdit'}}}}
      responses: {'200': {$ref: '#/components/responses/ID'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [SHOP_NOT_FOUND]
  /admin/shops:
    get:
      operationId: listShops
      tags: [Shops]
      summary: List the shops that the key works in
      security: [{key: [owner]}, {key: [manager]}, {key: [cashier]}]
      parameters:
        - {$ref: '#/components/parameters/cursor'}
        - {$ref: '#/components/parameters/limit'}
      responses: {'200': {$ref: '#/components/responses/Shops'}, default: {$ref: '#/components/responses/Refusal'}}
  /shop-type/list:
    get:
      operationId: listShopTypes
      tags: [Shops]
      summary: List the shop types
      security: []
      responses: {'200': {$ref: '#/components/responses/ShopTypes'}, default: {$ref: '#/components/responses/Refusal'}}
  /admin/shop-types:
    post:
      operationId: createShopType
      tags: [Shops]
      summary: Create a shop type
      security: [{key: [owner]}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewShopType'}}}}
      responses: {'200': {$ref: '#/components/responses/ID'}, default: {$ref: '#/components/responses/Refusal'}}
  /admin/shop-types/{id}:
    put:
      operationId: editShopType
      tags: [Shops]
      summary: Edit a shop type
      security: [{key: [owner]}]
      parameters:
        - {$ref: '#/components/parameters/id'}
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/ShopTypeFields'}}}}
      responses: {'200': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [SHOP_TYPE_NOT_FOUND]
    delete:
      operationId: deleteShopType
      tags: [Shops]
      summary: Delete a shop type
      security: [{key: [owner]}]
      parameters:
        - {$ref: '#/components/parameters/id'}
      responses: {'200': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [SHOP_TYPE_NOT_FOUND, SHOP_TYPE_IN_USE]
  /voucher/{id}:
    get:
      operationId: getVoucher
      tags: [Vouchers]
      summary: Read a listed voucher
      security: []
      parameters:
        - {$ref: '#/components/parameters/voucher'}
      responses: {'200': {$ref: '#/components/responses/Voucher'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [VOUCHER_NOT_FOUND]
  /voucher/list/{id}:
    get:
      operationId: listShopVouchers
      tags: [Vouchers]
      summary: List a shop's vouchers
      description: >-
        At most 200 listed ones, on one page.
      security: []
      parameters:
        - {$ref: '#/components/parameters/shop'}
      responses: {'200': {$ref: '#/components/responses/Vouchers'}, default: {$ref: '#/components/responses/Refusal'}}
  /voucher/seckill:
    post:
      operationId: publishSeckill
      tags: [Vouchers]
      summary: Publish a seckill voucher
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/idempotencyKey'}
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewSeckillVoucher'}}}}
      responses: {'200': {$ref: '#/components/responses/ID'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [IDEMPOTENCY_KEY_REUSED]
  /voucher:
    post:
      operationId: publishOrdinary
      tags: [Vouchers]
      summary: Publish an ordinary voucher
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/idempotencyKey'}
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewVoucher'}}}}
      responses: {'200': {$ref: '#/components/responses/ID'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [IDEMPOTENCY_KEY_REUSED]
  /admin/vouchers:
    get:
      operationId: listVouchers
      tags: [Vouchers]
      summary: List vouchers, delisted ones too
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/shopId'}
        - {$ref: '#/components/parameters/cursor'}
        - {$ref: '#/components/parameters/limit'}
      responses: {'200': {$ref: '#/components/responses/Vouchers'}, default: {$ref: '#/components/responses/Refusal'}}
  /admin/vouchers/{id}:
    get:
      operationId: getAnyVoucher
      tags: [Vouchers]
      summary: Read a voucher, listed or not
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/voucher'}
      responses: {'200': {$ref: '#/components/responses/Voucher'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [VOUCHER_NOT_FOUND]
    put:
      operationId: editVoucher
      tags: [Vouchers]
      summary: Edit a voucher
      description: >-
        Fields that are left out keep their values. The stock, the listing and the price of earlier orders never change
        here.
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/voucher'}
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/VoucherEdit'}}}}
      responses: {'200': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [VOUCHER_NOT_FOUND, LIMIT_LOWERED, DRAW_CLOSED]
  /admin/vouchers/{id}/stats:
    get:
      operationId: getStats
      tags: [Vouchers]
      summary: Read counts, revenue and sales over time
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/voucher'}
      responses: {'200': {$ref: '#/components/responses/Stats'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [VOUCHER_NOT_FOUND]
  /admin/vouchers/{id}/list:
    post:
      operationId: listVoucher
      tags: [Controls]
      summary: Show a voucher to shoppers
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/voucher'}
      responses: {'200': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [VOUCHER_NOT_FOUND]
  /admin/vouchers/{id}/delist:
    post:
      operationId: delistVoucher
      tags: [Controls]
      summary: Hide a voucher from shoppers
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/voucher'}
      responses: {'200': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [VOUCHER_NOT_FOUND]
  /admin/vouchers/{id}/pause:
    post:
      operationId: pauseSale
      tags: [Controls]
      summary: Pause a sale
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/voucher'}
      responses: {'200': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [VOUCHER_NOT_FOUND, STOPPED]
  /admin/vouchers/{id}/resume:
    post:
      operationId: resumeSale
      tags: [Controls]
      summary: Resume a sale
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/voucher'}
      responses: {'200': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [VOUCHER_NOT_FOUND, STOPPED]
  /admin/vouchers/{id}/stop:
    post:
      operationId: stopSale
      tags: [Controls]
      summary: Stop a sale for good
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/voucher'}
      responses: {'200': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [VOUCHER_NOT_FOUND]
  /admin/vouchers/{id}/stock:
    post:
      operationId: restock
      tags: [Controls]
      summary: Change the total stock
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/voucher'}
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Restock'}}}}
      responses: {'200': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [VOUCHER_NOT_FOUND, NO_STOCK, STOCK_CHANGED, STOCK_BELOW_SOLD, DRAW_CLOSED]
  /admin/vouchers/{id}/void:
    post:
      operationId: voidSale
      tags: [Controls]
      summary: Void a sale
      description: >-
        Stops it, cancels its unpaid orders and starts refunds of its paid ones. If it is interrupted, call it again.
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/voucher'}
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Void'}}}}
      responses: {'200': {$ref: '#/components/responses/VoidReport'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [VOUCHER_NOT_FOUND]
  /admin/orders:
    get:
      operationId: searchOrders
      tags: [Orders]
      summary: Search orders
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/voucherId'}
        - {$ref: '#/components/parameters/shopId'}
        - {$ref: '#/components/parameters/userId'}
        - {$ref: '#/components/parameters/status'}
        - {$ref: '#/components/parameters/phone'}
        - {$ref: '#/components/parameters/externalId'}
        - {$ref: '#/components/parameters/from'}
        - {$ref: '#/components/parameters/to'}
        - {$ref: '#/components/parameters/cursor'}
        - {$ref: '#/components/parameters/limit'}
      responses: {'200': {$ref: '#/components/responses/Orders'}, default: {$ref: '#/components/responses/Refusal'}}
  /admin/orders/{id}:
    get:
      operationId: getOrder
      tags: [Orders]
      summary: Read an order
      security: [{key: [owner]}, {key: [manager]}, {key: [cashier]}]
      parameters:
        - {$ref: '#/components/parameters/order'}
      responses: {'200': {$ref: '#/components/responses/Order'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [ORDER_NOT_FOUND]
  /admin/orders/{id}/history:
    get:
      operationId: getOrderHistory
      tags: [Orders]
      summary: Read an order's history, oldest first
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/order'}
      responses: {'200': {$ref: '#/components/responses/Events'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [ORDER_NOT_FOUND]
  /admin/orders/{id}/cancel:
    post:
      operationId: cancelOrder
      tags: [Orders]
      summary: Cancel an unpaid order
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/order'}
      responses: {'200': {$ref: '#/components/responses/Order'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [ORDER_NOT_FOUND, WRONG_STATE]
  /admin/audit:
    get:
      operationId: listStaffActions
      tags: [Orders]
      summary: List what staff did
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/shopId'}
        - {$ref: '#/components/parameters/voucherId'}
        - {$ref: '#/components/parameters/cursor'}
        - {$ref: '#/components/parameters/limit'}
      responses: {'200': {$ref: '#/components/responses/Events'}, default: {$ref: '#/components/responses/Refusal'}}
  /payments/notify:
    post:
      operationId: notifyPayment
      tags: [Payments and refunds]
      summary: Report money received
      description: >-
        Money that cannot be applied (late, a second payment, a wrong amount or an unknown order) is stored as a refund
        due.
      security: [{signature: []}]
      parameters:
        - {$ref: '#/components/parameters/webhookId'}
        - {$ref: '#/components/parameters/webhookTimestamp'}
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/PaymentNotice'}}}}
      responses: {'200': {$ref: '#/components/responses/PaymentOutcome'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [BAD_SIGNATURE, NOT_CONFIGURED, TRANSACTION_CONFLICT]
  /admin/orders/{id}/pay:
    post:
      operationId: markPaid
      tags: [Payments and refunds]
      summary: Record a payment at a till
      security: [{key: [owner]}, {key: [manager]}, {key: [cashier]}]
      parameters:
        - {$ref: '#/components/parameters/order'}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/TillPayment'}}}}
      responses: {'200': {$ref: '#/components/responses/Order'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [ORDER_NOT_FOUND, WRONG_STATE, VOIDED]
  /admin/orders/{id}/undo-payment:
    post:
      operationId: undoPayment
      tags: [Payments and refunds]
      summary: Undo a till's payment
      security: [{key: [owner]}, {key: [manager]}, {key: [cashier]}]
      parameters:
        - {$ref: '#/components/parameters/order'}
      responses: {'200': {$ref: '#/components/responses/Order'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [ORDER_NOT_FOUND, WRONG_STATE, NOT_PAID_AT_TILL]
  /admin/orders/{id}/refund:
    post:
      operationId: refundOrder
      tags: [Payments and refunds]
      summary: Start the refund of a paid order
      description: >-
        Its code stops working at once.
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/order'}
      responses: {'200': {$ref: '#/components/responses/Order'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [ORDER_NOT_FOUND, WRONG_STATE]
  /admin/orders/{id}/complete-refund:
    post:
      operationId: completeRefund
      tags: [Payments and refunds]
      summary: Record that the money went back
      description: >-
        The unit is on sale again.
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/order'}
      responses: {'200': {$ref: '#/components/responses/Order'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [ORDER_NOT_FOUND, WRONG_STATE]
  /admin/refunds:
    get:
      operationId: listRefunds
      tags: [Payments and refunds]
      summary: List refunds
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/shopId'}
        - {$ref: '#/components/parameters/settled'}
        - {$ref: '#/components/parameters/cursor'}
        - {$ref: '#/components/parameters/limit'}
      responses: {'200': {$ref: '#/components/responses/Refunds'}, default: {$ref: '#/components/responses/Refusal'}}
  /admin/refunds/{id}/settle:
    post:
      operationId: settleRefund
      tags: [Payments and refunds]
      summary: Record that a refund was paid out
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/id'}
      responses: {'200': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [REFUND_NOT_FOUND]
  /admin/redemptions/lookup:
    post:
      operationId: lookUpCode
      tags: [Redeeming]
      summary: Look up a code
      description: >-
        A key may try 20 unknown codes a minute.
      security: [{key: [owner]}, {key: [manager]}, {key: [cashier]}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Redemption'}}}}
      responses: {'200': {$ref: '#/components/responses/Order'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [CODE_NOT_FOUND, WRONG_SHOP]
  /admin/redemptions:
    post:
      operationId: redeem
      tags: [Redeeming]
      summary: Redeem a code
      security: [{key: [owner]}, {key: [manager]}, {key: [cashier]}]
      parameters:
        - {$ref: '#/components/parameters/idempotencyKey'}
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Redemption'}}}}
      responses: {'200': {$ref: '#/components/responses/Order'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [CODE_NOT_FOUND, SHOP_NOT_FOUND, WRONG_SHOP, ALREADY_REDEEMED, WRONG_STATE, VOIDED, NOT_YET_VALID, NO_LONGER_VALID]
  /admin/orders/{id}/undo-redemption:
    post:
      operationId: undoRedemption
      tags: [Redeeming]
      summary: Make a code usable again
      security: [{key: [owner]}, {key: [manager]}, {key: [cashier]}]
      parameters:
        - {$ref: '#/components/parameters/order'}
      responses: {'200': {$ref: '#/components/responses/Order'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [ORDER_NOT_FOUND, WRONG_STATE, WRONG_SHOP]
  /admin/exports/orders:
    get:
      operationId: exportOrders
      tags: [Exports]
      summary: Download orders
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/format'}
        - {$ref: '#/components/parameters/voucherId'}
        - {$ref: '#/components/parameters/shopId'}
        - {$ref: '#/components/parameters/userId'}
        - {$ref: '#/components/parameters/status'}
        - {$ref: '#/components/parameters/phone'}
        - {$ref: '#/components/parameters/externalId'}
        - {$ref: '#/components/parameters/from'}
        - {$ref: '#/components/parameters/to'}
      responses: {'200': {$ref: '#/components/responses/File'}, default: {$ref: '#/components/responses/Refusal'}}
  /admin/exports/payments:
    get:
      operationId: exportPayments
      tags: [Exports]
      summary: Download payments
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/format'}
        - {$ref: '#/components/parameters/from'}
        - {$ref: '#/components/parameters/to'}
        - {$ref: '#/components/parameters/shopId'}
        - {$ref: '#/components/parameters/voucherId'}
      responses: {'200': {$ref: '#/components/responses/File'}, default: {$ref: '#/components/responses/Refusal'}}
  /admin/exports/refunds:
    get:
      operationId: exportRefunds
      tags: [Exports]
      summary: Download refunds
      security: [{key: [owner]}, {key: [manager]}]
      parameters:
        - {$ref: '#/components/parameters/format'}
        - {$ref: '#/components/parameters/from'}
        - {$ref: '#/components/parameters/to'}
        - {$ref: '#/components/parameters/shopId'}
        - {$ref: '#/components/parameters/voucherId'}
      responses: {'200': {$ref: '#/components/responses/File'}, default: {$ref: '#/components/responses/Refusal'}}
  /admin/webhooks:
    get:
      operationId: listFailedWebhooks
      tags: [Webhooks]
      summary: List the deliveries that failed
      security: [{key: [owner]}]
      parameters:
        - {$ref: '#/components/parameters/cursor'}
        - {$ref: '#/components/parameters/limit'}
      responses: {'200': {$ref: '#/components/responses/Deliveries'}, default: {$ref: '#/components/responses/Refusal'}}
  /admin/webhooks/{id}/replay:
    post:
      operationId: replayWebhooks
      tags: [Webhooks]
      summary: Try a delivery now
      security: [{key: [owner]}]
      parameters:
        - {$ref: '#/components/parameters/id'}
      responses: {'200': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [WEBHOOK_NOT_FOUND, NOT_CONFIGURED]
  /admin/me:
    get:
      operationId: getOwnKey
      tags: [Keys]
      summary: Read the caller's key
      security: [{key: []}]
      responses: {'200': {$ref: '#/components/responses/Key'}, default: {$ref: '#/components/responses/Refusal'}}
  /admin/keys:
    get:
      operationId: listKeys
      tags: [Keys]
      summary: List keys, revoked ones too
      security: [{key: [owner]}]
      responses: {'200': {$ref: '#/components/responses/Keys'}, default: {$ref: '#/components/responses/Refusal'}}
    post:
      operationId: createKey
      tags: [Keys]
      summary: Make a key
      security: [{key: [owner]}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewKey'}}}}
      responses: {'200': {$ref: '#/components/responses/SecretKey'}, default: {$ref: '#/components/responses/Refusal'}}
  /admin/keys/{id}:
    delete:
      operationId: revokeKey
      tags: [Keys]
      summary: Revoke a key
      security: [{key: [owner]}]
      parameters:
        - {$ref: '#/components/parameters/id'}
      responses: {'200': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Refusal'}}
      x-refusals: [KEY_NOT_FOUND]
  /admin/ids:
    post:
      operationId: takeIDs
      tags: [IDs]
      summary: Take IDs from a series
      security: [{key: [owner]}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/IDRequest'}}}}
      responses: {'200': {$ref: '#/components/responses/IDs'}, default: {$ref: '#/components/responses/Refusal'}}
  /admin/ids/{id}:
    get:
      operationId: decodeID
      tags: [IDs]
      summary: Decode an ID
      security: [{key: [owner]}]
      parameters:
        - {$ref: '#/components/parameters/order'}
      responses: {'200': {$ref: '#/components/responses/DecodedID'}, default: {$ref: '#/components/responses/Refusal'}}
  /admin/id-counts:
    get:
      operationId: countIDs
      tags: [IDs]
      summary: Count the IDs issued on a day
      security: [{key: [owner]}]
      parameters:
        - {$ref: '#/components/parameters/prefix'}
        - {$ref: '#/components/parameters/day'}
      responses: {'200': {$ref: '#/components/responses/Count'}, default: {$ref: '#/components/responses/Refusal'}}
  /site:
    get:
      operationId: getSite
      tags: [Service]
      summary: Read the clock, zone, currency and way to log in
      security: []
      responses: {'200': {$ref: '#/components/responses/Site'}, default: {$ref: '#/components/responses/Refusal'}}
  /healthz:
    get:
      operationId: checkAlive
      tags: [Service]
      summary: Check that the process answers
      security: []
      responses: {'200': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Refusal'}}
  /readyz:
    get:
      operationId: checkReady
      tags: [Service]
      summary: Check that it is not shutting down
      security: []
      responses: {'200': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Refusal'}}

webhooks:
  event:
    post:
      operationId: receiveEvent
      tags: [Webhooks]
      summary: An event on an order or a refund
      description: Sent to `SECKILL_WEBHOOK_URL` at least once and in any order, signed with `SECKILL_WEBHOOK_SECRET`. Times are in UTC.
      security: [{signature: []}]
      parameters:
        - {$ref: '#/components/parameters/webhookId'}
        - {$ref: '#/components/parameters/webhookTimestamp'}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf: [{$ref: '#/components/schemas/OrderWebhook'}, {$ref: '#/components/schemas/RefundWebhook'}]
      responses:
        2XX: {description: 'Taken. Any other answer, or none in 10 s, leads to another try.'}
  loginCode:
    post:
      operationId: receiveLoginCode
      tags: [Webhooks]
      summary: A login code to send by SMS
      description: Sent once to the URL in `SECKILL_SMS`, signed with `SECKILL_SMS_SECRET`.
      security: [{signature: []}]
      parameters:
        - {$ref: '#/components/parameters/webhookId'}
        - {$ref: '#/components/parameters/webhookTimestamp'}
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/LoginCode'}}}}
      responses:
        2XX: {description: Sent.}

components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: "A shopper's token in `Authorization`, with or without `Bearer `."}
    key: {type: http, scheme: bearer, description: 'A staff key in `Authorization`. A manager or cashier acts for their own shop alone.'}
    signature: {type: apiKey, in: header, name: Webhook-Signature, description: A Standard Webhooks signature of the body.}

  parameters:
    id: {name: id, in: path, required: true, schema: {$ref: '#/components/schemas/ID'}}
    shop: {name: id, in: path, required: true, description: The shop., schema: {$ref: '#/components/schemas/ID'}}
    voucher: {name: id, in: path, required: true, description: The voucher., schema: {$ref: '#/components/schemas/ID'}}
    order: {name: id, in: path, required: true, schema: {$ref: '#/components/schemas/OrderID'}}
    idempotencyKey:
      name: Idempotency-Key
      in: header
      description: Up to 128 bytes of the caller's choice, which make a repeat give the first result.
      schema: {type: string, maxLength: 128}
    webhookId: {name: Webhook-Id, in: header, required: true, description: The same on every try., schema: {type: string}}
    webhookTimestamp: {name: Webhook-Timestamp, in: header, required: true, description: Unix seconds., schema: {type: string}}
    cursor: {name: cursor, in: query, description: The `nextCursor` of the page before., schema: {type: string}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 50}}
    current: {name: current, in: query, description: The page's number., schema: {type: integer, minimum: 1, maximum: 1000000, default: 1}}
    page: {name: page, in: query, schema: {type: integer, minimum: 1, maximum: 1000000000, default: 1}}
    shopId: {name: shopId, in: query, schema: {$ref: '#/components/schemas/ID'}}
    voucherId: {name: voucherId, in: query, schema: {$ref: '#/components/schemas/ID'}}
    userId: {name: userId, in: query, schema: {$ref: '#/components/schemas/ID'}}
    typeId: {name: typeId, in: query, required: true, schema: {$ref: '#/components/schemas/ID'}}
    status: {name: status, in: query, schema: {$ref: '#/components/schemas/Status'}}
    phone: {name: phone, in: query, schema: {$ref: '#/components/schemas/Phone'}}
    loginPhone: {name: phone, in: query, required: true, schema: {$ref: '#/components/schemas/Phone'}}
    externalId: {name: externalId, in: query, schema: {type: string}}
    from: {name: from, in: query, description: Made at or after this time or date., schema: {type: string}}
    to: {name: to, in: query, description: Made before this time. A date alone includes that day., schema: {type: string}}
    settled: {name: settled, in: query, description: 'Those paid out, in place of those due.', schema: {type: boolean, default: false}}
    format: {name: format, in: query, schema: {type: string, enum: [csv, xlsx], default: csv}}
    name: {name: name, in: query, description: Part of the name. Empty finds all., schema: {type: string, maxLength: 128}}
    x: {name: x, in: query, schema: {$ref: '#/components/schemas/Longitude'}}
    'y': {name: 'y', in: query, schema: {$ref: '#/components/schemas/Latitude'}}
    prefix: {name: prefix, in: query, schema: {$ref: '#/components/schemas/Prefix'}}
    day: {name: day, in: query, description: A day in UTC; today by default., schema: {type: string, format: date}}

  responses:
    Refusal:
      description: A refusal.
      headers:
        Retry-After: {description: 'Seconds to wait, with 429 and 503.', schema: {type: integer}}
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Refusal'}
    File:
      description: A file, with headings in the caller's language and amounts in major units.
      headers:
        Content-Disposition: {description: Names the file., schema: {type: string}}
      content:
        text/csv: {schema: {type: string}}
        application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {type: string, format: binary}}
    Done:
      description: Done.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Success'}
    DoneOrRefused:
      description: Done, or refused by a rule.
      content:
        application/json:
          schema:
            oneOf:
              - {$ref: '#/components/schemas/Success'}
              - {$ref: '#/components/schemas/Refusal'}
    ID:
      description: Its ID.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Success'}]
            required: [data]
            properties: {data: {$ref: '#/components/schemas/ID'}}
    Purchase:
      description: The ID of the stored order, or a refusal.
      content:
        application/json:
          schema:
            oneOf:
              - allOf: [{$ref: '#/components/schemas/Success'}]
                required: [data]
                properties: {data: {$ref: '#/components/schemas/OrderID'}}
              - {$ref: '#/components/schemas/Refusal'}
    OwnOrder:
      description: The order, or a refusal.
      content:
        application/json:
          schema:
            oneOf:
              - allOf: [{$ref: '#/components/schemas/Success'}]
                required: [data]
                properties: {data: {$ref: '#/components/schemas/OwnOrder'}}
              - {$ref: '#/components/schemas/Refusal'}
    OwnOrders:
      description: A page of orders.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Page'}]
            required: [data]
            properties: {data: {type: array, items: {$ref: '#/components/schemas/OwnOrder'}}}
    QRCode:
      description: Rows of modules, 1 for dark. They encode the redeem code, or the order's ID while it has none.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Success'}]
            required: [data]
            properties: {data: {type: array, items: {type: string, pattern: '^[01]+$'}}}
    Entry:
      description: The entry, or a refusal.
      content:
        application/json:
          schema:
            oneOf:
              - allOf: [{$ref: '#/components/schemas/Success'}]
                required: [data]
                properties: {data: {$ref: '#/components/schemas/Entry'}}
              - {$ref: '#/components/schemas/Refusal'}
    Draw:
      description: The draw.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Success'}]
            required: [data]
            properties: {data: {$ref: '#/components/schemas/Draw'}}
    Tickets:
      description: Up to 10,000 tickets, none past the last page; or a refusal.
      content:
        application/json:
          schema:
            oneOf:
              - allOf: [{$ref: '#/components/schemas/Success'}]
                required: [data]
                properties: {data: {type: array, items: {$ref: '#/components/schemas/Ticket'}}}
              - {$ref: '#/components/schemas/Refusal'}
    Token:
      description: A token, or a refusal.
      content:
        application/json:
          schema:
            oneOf:
              - allOf: [{$ref: '#/components/schemas/Success'}]
                required: [data]
                properties: {data: {$ref: '#/components/schemas/Token'}}
              - {$ref: '#/components/schemas/Refusal'}
    Tokens:
      description: A token for each ID, in the same order.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Success'}]
            required: [data]
            properties: {data: {type: array, items: {$ref: '#/components/schemas/Token'}}}
    User:
      description: The shopper.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Success'}]
            required: [data]
            properties: {data: {$ref: '#/components/schemas/User'}}
    Shop:
      description: The shop.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Success'}]
            required: [data]
            properties: {data: {$ref: '#/components/schemas/Shop'}}
    Shops:
      description: A page of shops.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Page'}]
            required: [data]
            properties: {data: {type: array, items: {$ref: '#/components/schemas/Shop'}}}
    FoundShops:
      description: The shops; none past the last page.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Success'}]
            required: [data]
            properties: {data: {type: array, items: {$ref: '#/components/schemas/FoundShop'}}}
    ShopTypes:
      description: Every type.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Success'}]
            required: [data]
            properties: {data: {type: array, items: {$ref: '#/components/schemas/ShopType'}}}
    Voucher:
      description: The voucher.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Success'}]
            required: [data]
            properties: {data: {$ref: '#/components/schemas/Voucher'}}
    Vouchers:
      description: The vouchers.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Page'}]
            required: [data]
            properties: {data: {type: array, items: {$ref: '#/components/schemas/Voucher'}}}
    Stats:
      description: How it has sold.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Success'}]
            required: [data]
            properties: {data: {$ref: '#/components/schemas/Stats'}}
    VoidReport:
      description: What this call did, or would do.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Success'}]
            required: [data]
            properties: {data: {$ref: '#/components/schemas/VoidReport'}}
    Order:
      description: The order as it now is.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Success'}]
            required: [data]
            properties: {data: {$ref: '#/components/schemas/Order'}}
    Orders:
      description: A page of orders.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Page'}]
            required: [data]
            properties: {data: {type: array, items: {$ref: '#/components/schemas/Order'}}}
    Events:
      description: What was done.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Page'}]
            required: [data]
            properties: {data: {type: array, items: {$ref: '#/components/schemas/Event'}}}
    PaymentOutcome:
      description: What became of the money.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Success'}]
            required: [data]
            properties: {data: {$ref: '#/components/schemas/PaymentOutcome'}}
    Refunds:
      description: A page of refunds.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Page'}]
            required: [data]
            properties: {data: {type: array, items: {$ref: '#/components/schemas/Refund'}}}
    Deliveries:
      description: A page of deliveries.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Page'}]
            required: [data]
            properties: {data: {type: array, items: {$ref: '#/components/schemas/Delivery'}}}
    Key:
      description: The key.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Success'}]
            required: [data]
            properties: {data: {$ref: '#/components/schemas/Key'}}
    Keys:
      description: Every stored key.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Success'}]
            required: [data]
            properties: {data: {type: array, items: {$ref: '#/components/schemas/Key'}}}
    SecretKey:
      description: The key, with its secret.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Success'}]
            required: [data]
            properties: {data: {$ref: '#/components/schemas/SecretKey'}}
    IDs:
      description: The IDs, in increasing order.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Success'}]
            required: [data]
            properties: {data: {type: array, items: {$ref: '#/components/schemas/OrderID'}}}
    DecodedID:
      description: Its parts.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Success'}]
            required: [data]
            properties: {data: {$ref: '#/components/schemas/DecodedID'}}
    Count:
      description: The count.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Success'}]
            required: [data]
            properties: {data: {$ref: '#/components/schemas/Count'}}
    Site:
      description: What a page must know first.
      content:
        application/json:
          schema:
            allOf: [{$ref: '#/components/schemas/Success'}]
            required: [data]
            properties: {data: {$ref: '#/components/schemas/Site'}}

  schemas:
    ID: {type: integer, format: int64, minimum: 1}
    OrderID: {type: string, pattern: '^[0-9]+$'}
    Count: {type: integer, format: int64, minimum: 0}
    Quantity: {type: integer, minimum: 0, maximum: 1000000000}
    Money: {type: integer, format: int64, minimum: 0, maximum: 10000000000, description: Minor units.}
    Time: {type: string, format: date-time}
    Phone: {type: string, description: 'A mainland mobile number, or any with + and its country code. Spaces and dashes do not matter.'}
    Token: {type: string, description: Lasts 30 days.}
    Ticket: {type: string, pattern: '^[0-9a-f]{32}$'}
    Longitude: {type: number, minimum: -180, maximum: 180, description: Longitude.}
    Latitude: {type: number, minimum: -90, maximum: 90, description: Latitude.}
    Prefix: {type: string, minLength: 1, maxLength: 64, description: 'Names a series, `order` by default. Letters, digits and `_-.:`.'}
    Status: {type: integer, enum: [1, 2, 3, 4, 5, 6], description: '1 unpaid, 2 paid, 3 redeemed, 4 cancelled, 5 refunding, 6 refunded.'}
    PayType: {type: integer, enum: [1, 2, 3, 4], description: '1 balance, 2 Alipay, 3 WeChat, 4 any other (the default).'}
    Role: {type: string, enum: [owner, manager, cashier, sessions]}
    State: {type: string, enum: [not_started, on_sale, sold_out, paused, ended, stopped, voided, delisted]}

    Success:
      type: object
      required: [success]
      properties:
        success: {type: boolean, enum: [true]}
    Page:
      allOf: [{$ref: '#/components/schemas/Success'}]
      properties:
        nextCursor: {type: string, description: Absent on the last page.}
    Refusal:
      type: object
      required: [success, code, errorMsg]
      properties:
        success: {type: boolean, enum: [false]}
        code: {$ref: '#/components/schemas/Code'}
        errorMsg: {type: string, description: For people. Programs read `code`.}
        field: {type: string}
        orderId: {$ref: '#/components/schemas/OrderID'}
        status: {$ref: '#/components/schemas/Status'}
        beginTime: {$ref: '#/components/schemas/Time'}
        endTime: {$ref: '#/components/schemas/Time'}
        useTime: {$ref: '#/components/schemas/Time'}
        shopId: {$ref: '#/components/schemas/ID'}
        shopName: {type: string}
        totalStock: {$ref: '#/components/schemas/Count'}
    Code:
      type: string
      enum: [
        INVALID_INPUT, UNAUTHORIZED, FORBIDDEN, NOT_FOUND, METHOD_NOT_ALLOWED, TOO_LARGE, RATE_LIMITED, INTERNAL, BUSY,
        UNAVAILABLE, OUTCOME_UNKNOWN, BAD_SIGNATURE, NOT_CONFIGURED, WRONG_CODE, VOUCHER_NOT_FOUND, NOT_STARTED, ENDED,
        PAUSED, SOLD_OUT, LIMIT_REACHED, ORDER_CANCELLED, DRAW_ONLY, UNITS_FREE, ENTRY_NOT_FOUND, ALREADY_ORDERED,
        DRAW_IN_PROGRESS, DRAW_NOT_FOUND, NOT_DRAWN, DRAW_CLOSED, ORDER_NOT_FOUND, WRONG_STATE, NOT_PAID_AT_TILL,
        TRANSACTION_CONFLICT, REFUND_NOT_FOUND, CODE_NOT_FOUND, ALREADY_REDEEMED, WRONG_SHOP, NOT_YET_VALID,
        NO_LONGER_VALID, VOIDED, SHOP_NOT_FOUND, SHOP_TYPE_NOT_FOUND, SHOP_TYPE_IN_USE, KEY_NOT_FOUND,
        WEBHOOK_NOT_FOUND, STOPPED, NO_STOCK, STOCK_CHANGED, STOCK_BELOW_SOLD, LIMIT_LOWERED, IDEMPOTENCY_KEY_REUSED]
      x-enumDescriptions:
        INVALID_INPUT: 400. The input is wrong in `field`.
        UNAUTHORIZED: 401. No valid token or key of the kind that the route takes.
        FORBIDDEN: 403. The key's role or shop does not allow it.
        NOT_FOUND: 404. There is no such route.
        METHOD_NOT_ALLOWED: 405. The route does not take that method.
        TOO_LARGE: 413. The body is over the route's limit.
        RATE_LIMITED: 429. Too many requests; wait for `Retry-After`.
        INTERNAL: 500. A fault in the service.
        BUSY: 503. Overloaded; nothing was stored.
        UNAVAILABLE: 503. A store did not answer, or the instance is shutting down.
        OUTCOME_UNKNOWN: 503. It may or may not have been stored; send it again.
        BAD_SIGNATURE: 401. The signature is wrong, or its timestamp is over 5 minutes off.
        NOT_CONFIGURED: 200 or 409. The feature waits for the setting that `errorMsg` names (403 on a payment notice).
        WRONG_CODE: 200 or 409. The login code is wrong or has expired.
        VOUCHER_NOT_FOUND: 404. No such voucher; to a shopper, also a delisted one.
        NOT_STARTED: 200 or 409. The sale opens at `beginTime`.
        ENDED: 200 or 409. The sale has ended or was stopped.
        PAUSED: 200 or 409. The sale is paused.
        SOLD_OUT: 200 or 409. No unit is free.
        LIMIT_REACHED: 200 or 409. The shopper holds as many as one may; `orderId` is the latest.
        ORDER_CANCELLED: 200 or 409. The order made with this Idempotency-Key, `orderId`, gave its unit back.
        DRAW_ONLY: 200 or 409. The voucher is sold by a draw.
        UNITS_FREE: 200 or 409. There is no need to wait; buy one.
        ENTRY_NOT_FOUND: 404. The shopper has no entry.
        ALREADY_ORDERED: 200 or 409. The entry has become the order `orderId`.
        DRAW_IN_PROGRESS: 200 or 409. The draw is being made.
        DRAW_NOT_FOUND: 404. The voucher is not sold by a draw.
        NOT_DRAWN: 200 or 409. The draw has not been made.
        DRAW_CLOSED: 200 or 409. After a draw closes, its times cannot change, nor its stock be lowered.
        ORDER_NOT_FOUND: 404. No such order, or it is another's.
        WRONG_STATE: 200 or 409. The order's `status` does not allow it.
        NOT_PAID_AT_TILL: 200 or 409. Only a till's payment can be undone.
        TRANSACTION_CONFLICT: 200 or 409. The transaction is recorded with another order or amount.
        REFUND_NOT_FOUND: 404. No such refund, or it is another shop's.
        CODE_NOT_FOUND: 404. No order has this redeem code.
        ALREADY_REDEEMED: 200 or 409. The code was used at `useTime`, in `shopId` and `shopName`.
        WRONG_SHOP: 200 or 409. The voucher is not valid in this shop.
        NOT_YET_VALID: 200 or 409. The voucher can be used from `beginTime`.
        NO_LONGER_VALID: 200 or 409. The voucher could be used until `endTime`.
        VOIDED: 200 or 409. The sale was voided.
        SHOP_NOT_FOUND: 404. No such shop.
        SHOP_TYPE_NOT_FOUND: 404. No such shop type.
        SHOP_TYPE_IN_USE: 200 or 409. The type still has shops.
        KEY_NOT_FOUND: 404. No such key.
        WEBHOOK_NOT_FOUND: 404. No such delivery; it may have succeeded since.
        STOPPED: 200 or 409. The sale was stopped for good.
        NO_STOCK: 200 or 409. An ordinary voucher has no stock.
        STOCK_CHANGED: 200 or 409. The total is `totalStock`, not the one expected.
        STOCK_BELOW_SOLD: 200 or 409. The total cannot be less than what is sold.
        LIMIT_LOWERED: 200 or 409. The per-shopper limit cannot be lowered once there are orders.
        IDEMPOTENCY_KEY_REUSED: 200 or 409. This key already published a different voucher.

    Login:
      type: object
      required: [phone, code]
      properties:
        phone: {$ref: '#/components/schemas/Phone'}
        code: {type: string, description: Six digits.}
    LoginCode:
      type: object
      required: [phone, code, expiresInSeconds]
      properties:
        phone: {type: string}
        code: {type: string}
        expiresInSeconds: {$ref: '#/components/schemas/Count'}
    Sessions:
      type: object
      required: [externalIds]
      properties:
        externalIds:
          type: array
          minItems: 1
          maxItems: 10000
          items: {type: string, minLength: 1, maxLength: 128}
          description: The site's own IDs of its accounts. Case matters.
        test: {type: boolean, description: 'Shoppers for a load test, apart from real ones, whose tokens last 2 hours.'}
    User:
      type: object
      required: [id, nickName, icon]
      properties:
        id: {$ref: '#/components/schemas/ID'}
        nickName: {type: string}
        icon: {type: string}

    ShopFields:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 128}
        typeId: {$ref: '#/components/schemas/Quantity'}
        images: {type: string, maxLength: 1024, description: URLs joined by commas.}
        area: {type: string, maxLength: 128}
        address: {type: string, maxLength: 255}
        x: {$ref: '#/components/schemas/Longitude'}
        'y': {$ref: '#/components/schemas/Latitude'}
        avgPrice: {$ref: '#/components/schemas/Money', description: What a guest spends on average.}
        sold: {$ref: '#/components/schemas/Quantity'}
        comments: {$ref: '#/components/schemas/Quantity'}
        score: {$ref: '#/components/schemas/Quantity'}
        openHours: {type: string, maxLength: 32}
    NewShop:
      allOf: [{$ref: '#/components/schemas/ShopFields'}]
      required: [name]
    ShopEdit:
      allOf: [{$ref: '#/components/schemas/ShopFields'}]
      required: [id]
      properties:
        id: {$ref: '#/components/schemas/ID'}
    Shop:
      allOf: [{$ref: '#/components/schemas/ShopEdit'}]
      required: [name, images, sold, comments, score, createTime, updateTime]
      properties:
        createTime: {$ref: '#/components/schemas/Time'}
        updateTime: {$ref: '#/components/schemas/Time'}
    FoundShop:
      allOf: [{$ref: '#/components/schemas/Shop'}]
      properties:
        distance: {type: number, description: 'Metres, in a search around a place.'}
    ShopTypeFields:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 32}
        icon: {type: string, maxLength: 255}
        sort: {$ref: '#/components/schemas/Quantity'}
    NewShopType:
      allOf: [{$ref: '#/components/schemas/ShopTypeFields'}]
      required: [name]
    ShopType:
      type: object
      required: [id, name, icon, sort]
      properties:
        id: {$ref: '#/components/schemas/ID'}
        name: {type: string, description: "Empty if an adopted type had none."}
        icon: {type: string}
        sort: {$ref: '#/components/schemas/Quantity'}

    Terms:
      type: object
      properties:
        title: {type: string, minLength: 1, maxLength: 255}
        subTitle: {type: string, maxLength: 255}
        rules: {type: string, maxLength: 1024}
        payValue: {$ref: '#/components/schemas/Money', description: "The price, in minor units. An order of 0 is paid at once."}
        actualValue: {$ref: '#/components/schemas/Money', description: "What it is worth, in minor units."}
        perUserLimit:
          type: [integer, 'null']
          minimum: 1
          maximum: 1000
          description: Without it, 1 for a seckill or free voucher and otherwise no limit.
        payWithinSeconds:
          type: [integer, 'null']
          minimum: 1
          maximum: 2592000
          description: Unpaid orders expire after this. Without it they never do.
        useBeginTime: {type: [string, 'null'], format: date-time, description: It can be redeemed from this time.}
        useEndTime: {type: [string, 'null'], format: date-time, description: It can be redeemed until this time.}
        redeemShopIds:
          description: The other shops that take it. Only the owner sets this.
          oneOf:
            - {type: array, maxItems: 1000, items: {$ref: '#/components/schemas/ID'}}
            - {type: string, enum: [all]}
    SaleTerms:
      type: object
      properties:
        beginTime: {$ref: '#/components/schemas/Time', description: Now by default.}
        endTime: {$ref: '#/components/schemas/Time', description: The first moment after the sale.}
        mode: {type: string, enum: [rush, draw], description: '`rush` by default, and fixed once published. A draw needs a `perUserLimit` of 1.'}
        claimWithinSeconds:
          type: integer
          minimum: 0
          maximum: 2592000
          description: For how long after a draw units that come back go to the next in line. Without it, or with 0, a day.
    NewVoucher:
      allOf: [{$ref: '#/components/schemas/Terms'}]
      required: [title, payValue, actualValue]
      properties:
        shopId: {$ref: '#/components/schemas/ID', description: "Required, except on a test voucher."}
        status: {type: integer, enum: [1, 2], description: '1 listed (the default), 2 delisted.'}
        test: {type: boolean, description: A voucher for a load test. It has no shop.}
    NewSeckillVoucher:
      allOf: [{$ref: '#/components/schemas/NewVoucher'}, {$ref: '#/components/schemas/SaleTerms'}]
      required: [stock, endTime]
      properties:
        stock: {type: integer, minimum: 1, maximum: 1000000000}
    VoucherEdit:
      allOf: [{$ref: '#/components/schemas/Terms'}, {$ref: '#/components/schemas/SaleTerms'}]
    Voucher:
      allOf: [{$ref: '#/components/schemas/Terms'}, {$ref: '#/components/schemas/SaleTerms'}]
      description: Only a seckill voucher has a stock, a window and a mode.
      required: [id, title, payValue, actualValue, type, status, state, createTime, updateTime]
      properties:
        id: {$ref: '#/components/schemas/ID'}
        shopId: {$ref: '#/components/schemas/ID'}
        type: {type: integer, enum: [0, 1], description: '0 ordinary, 1 seckill.'}
        status: {type: integer, description: 1 if it is listed.}
        state: {$ref: '#/components/schemas/State'}
        stock: {$ref: '#/components/schemas/Count', description: Units left.}
        totalStock: {$ref: '#/components/schemas/Count'}
        waiting: {$ref: '#/components/schemas/Count', description: "Shoppers in line, or entered in the draw."}
        seedHash: {type: string, description: The SHA-256 of a draw's seed.}
        test: {type: boolean}
        createTime: {$ref: '#/components/schemas/Time'}
        updateTime: {$ref: '#/components/schemas/Time'}
    Restock:
      type: object
      required: [expectedTotal, total]
      properties:
        expectedTotal: {$ref: '#/components/schemas/Count', description: The `totalStock` that the caller saw.}
        total: {$ref: '#/components/schemas/Quantity'}
    Void:
      type: object
      required: [dryRun]
      properties:
        dryRun: {type: boolean, description: True only counts.}
    VoidReport:
      type: object
      required: [dryRun, cancelled, refunding, redeemed]
      properties:
        dryRun: {type: boolean}
        cancelled: {$ref: '#/components/schemas/Count'}
        refunding: {$ref: '#/components/schemas/Count'}
        redeemed: {$ref: '#/components/schemas/Count', description: "Already used, and left so."}
    Stats:
      type: object
      required: [orders, unpaid, paid, redeemed, cancelled, refunding, refunded, revenue, sales]
      properties:
        orders: {$ref: '#/components/schemas/Count'}
        unpaid: {$ref: '#/components/schemas/Count'}
        paid: {$ref: '#/components/schemas/Count'}
        redeemed: {$ref: '#/components/schemas/Count'}
        cancelled: {$ref: '#/components/schemas/Count'}
        refunding: {$ref: '#/components/schemas/Count'}
        refunded: {$ref: '#/components/schemas/Count'}
        revenue: {$ref: '#/components/schemas/Count', description: "Of paid and redeemed orders, in minor units."}
        stepSeconds: {$ref: '#/components/schemas/Count'}
        sales:
          type: array
          description: The orders made in each step.
          items:
            type: object
            required: [time, orders]
            properties:
              time: {$ref: '#/components/schemas/Time'}
              orders: {$ref: '#/components/schemas/Count'}

    Entry:
      type: object
      required: [voucherId, state]
      properties:
        voucherId: {$ref: '#/components/schemas/ID'}
        state:
          type: string
          enum: [entered, waiting, ordered, closed]
          description: In a draw not yet made; in line; given an order; or left without a unit.
        place: {$ref: '#/components/schemas/Count', description: While waiting. 1 is next.}
        ticket: {$ref: '#/components/schemas/Ticket'}
        rank: {$ref: '#/components/schemas/Count', description: The place in the drawn order.}
        orderId: {$ref: '#/components/schemas/OrderID'}
    Draw:
      type: object
      required: [voucherId, state, saleState, seedHash, endTime, announcedEndTime, tickets, totalStock, served]
      properties:
        voucherId: {$ref: '#/components/schemas/ID'}
        state: {type: string, enum: [open, drawing, drawn]}
        saleState: {$ref: '#/components/schemas/State'}
        seedHash: {type: string, description: The SHA-256 of the seed.}
        endTime: {$ref: '#/components/schemas/Time'}
        announcedEndTime: {$ref: '#/components/schemas/Time', description: Later than `endTime` if staff closed it early.}
        tickets: {$ref: '#/components/schemas/Count'}
        totalStock: {$ref: '#/components/schemas/Count'}
        served: {$ref: '#/components/schemas/Count', description: Orders handed out.}
        seed: {type: string, description: Public once drawn.}
        winners: {$ref: '#/components/schemas/Count'}
        pages: {$ref: '#/components/schemas/Count', description: Of tickets.}
        drawTime: {$ref: '#/components/schemas/Time'}
        claimEndTime: {$ref: '#/components/schemas/Time'}

    OrderFields:
      type: object
      required: [id, userId, voucherId, title, amount, status, createTime, updateTime]
      properties:
        id: {$ref: '#/components/schemas/OrderID'}
        userId: {$ref: '#/components/schemas/ID'}
        voucherId: {$ref: '#/components/schemas/ID'}
        shopId: {$ref: '#/components/schemas/ID'}
        title: {type: string}
        amount: {$ref: '#/components/schemas/Money', description: "The price that it was sold at, in minor units."}
        status: {$ref: '#/components/schemas/Status'}
        payType: {$ref: '#/components/schemas/PayType'}
        transactionId: {type: string}
        paidAtTill: {type: boolean}
        redeemShopId: {$ref: '#/components/schemas/ID', description: Where it was redeemed.}
        payDeadline: {$ref: '#/components/schemas/Time'}
        payTime: {$ref: '#/components/schemas/Time'}
        useTime: {$ref: '#/components/schemas/Time'}
        cancelTime: {$ref: '#/components/schemas/Time'}
        refundTime: {$ref: '#/components/schemas/Time'}
        createTime: {$ref: '#/components/schemas/Time'}
        updateTime: {$ref: '#/components/schemas/Time'}
    Worth:
      type: object
      required: [actualValue]
      properties:
        actualValue: {$ref: '#/components/schemas/Money'}
        useBeginTime: {$ref: '#/components/schemas/Time'}
        useEndTime: {$ref: '#/components/schemas/Time'}
    OwnOrder:
      allOf: [{$ref: '#/components/schemas/OrderFields'}, {$ref: '#/components/schemas/Worth'}]
      properties:
        redeemCode: {type: string, description: Once it is paid. Only its shopper sees it.}
    Order:
      allOf: [{$ref: '#/components/schemas/OrderFields'}, {$ref: '#/components/schemas/Worth'}]
      properties:
        externalId: {type: string}
    Event:
      type: object
      required: [action, actor, byStaff, time]
      properties:
        action: {type: string, description: 'Such as `create`, `pay`, `expire`, `redeem`, `restock` or `revoke_key`.'}
        actor: {type: string, description: "A key's name, or `shopper`, `payment` or `system`."}
        byStaff: {type: boolean}
        keyId: {$ref: '#/components/schemas/ID'}
        shopId: {$ref: '#/components/schemas/ID'}
        voucherId: {$ref: '#/components/schemas/ID'}
        orderId: {$ref: '#/components/schemas/OrderID'}
        detail: {type: string}
        time: {$ref: '#/components/schemas/Time'}
    Redemption:
      type: object
      required: [code]
      properties:
        code: {type: string, description: 'Case, spaces, dashes and look-alike characters do not matter.'}
        shopId: {$ref: '#/components/schemas/ID', description: "Where it is redeemed. By default the key's shop, or else the voucher's."}

    PaymentNotice:
      type: object
      required: [orderId, transactionId, amount]
      properties:
        orderId: {$ref: '#/components/schemas/OrderID'}
        transactionId: {type: string, minLength: 1, maxLength: 128, description: 'Up to 128 bytes, unique over all providers.'}
        amount: {type: integer, format: int64, minimum: 1, maximum: 10000000000, description: Minor units.}
        payType: {$ref: '#/components/schemas/PayType'}
    PaymentOutcome:
      type: object
      required: [outcome]
      properties:
        outcome: {type: string, enum: [paid, duplicate, refund_due]}
    TillPayment:
      type: object
      properties:
        payType: {$ref: '#/components/schemas/PayType'}
    Refund:
      type: object
      required: [id, orderId, amount, reason, createTime]
      properties:
        id: {$ref: '#/components/schemas/ID'}
        orderId: {$ref: '#/components/schemas/OrderID'}
        voucherId: {$ref: '#/components/schemas/ID'}
        shopId: {$ref: '#/components/schemas/ID'}
        transactionId: {type: string}
        amount: {$ref: '#/components/schemas/Money'}
        payType: {$ref: '#/components/schemas/PayType'}
        reason: {type: string, enum: [order_refund, late, second_payment, wrong_amount, unknown_order]}
        createTime: {$ref: '#/components/schemas/Time'}
        settleTime: {$ref: '#/components/schemas/Time'}

    OrderWebhook:
      type: object
      required: [type, timestamp, data]
      properties:
        type:
          type: string
          enum: [order.created, order.handed_out, order.paid, order.payment_undone, order.cancelled, order.redeemed,
            order.redemption_undone, order.refunding, order.refunded]
        timestamp: {$ref: '#/components/schemas/Time'}
        data:
          allOf: [{$ref: '#/components/schemas/OrderFields'}]
          properties:
            externalId: {type: string}
            phone: {type: string, description: 'Only on `order.handed_out`, whose shopper must be told.'}
            expired: {type: boolean, description: 'On `order.cancelled`, if its time to pay ran out.'}
    RefundWebhook:
      type: object
      description: Money that could not be applied. An order's own refund sends order events alone.
      required: [type, timestamp, data]
      properties:
        type: {type: string, enum: [refund.due, refund.settled]}
        timestamp: {$ref: '#/components/schemas/Time'}
        data:
          allOf: [{$ref: '#/components/schemas/Refund'}]
          properties:
            userId: {$ref: '#/components/schemas/ID'}
            externalId: {type: string}
    Delivery:
      type: object
      description: The events of one transaction that the receiver has not taken.
      required: [id, events, type, orderId, attempts, lastError, createTime, nextTime]
      properties:
        id: {$ref: '#/components/schemas/ID'}
        events: {$ref: '#/components/schemas/Count'}
        type: {type: string, description: Of the first event.}
        orderId: {$ref: '#/components/schemas/OrderID', description: Of the first event.}
        attempts: {$ref: '#/components/schemas/Count'}
        lastError: {type: string}
        createTime: {$ref: '#/components/schemas/Time'}
        nextTime: {$ref: '#/components/schemas/Time'}

    NewKey:
      type: object
      required: [name, role]
      properties:
        name: {type: string, minLength: 1, maxLength: 64}
        role: {$ref: '#/components/schemas/Role'}
        shopId: {$ref: '#/components/schemas/ID', description: "For a manager or a cashier, and required there."}
    Key:
      allOf: [{$ref: '#/components/schemas/NewKey'}]
      properties:
        id: {$ref: '#/components/schemas/ID', description: "Absent from `SECKILL_ADMIN_KEY`, which is not stored."}
        createTime: {$ref: '#/components/schemas/Time'}
        revokeTime: {$ref: '#/components/schemas/Time'}
    SecretKey:
      allOf: [{$ref: '#/components/schemas/Key'}]
      required: [id, key]
      properties:
        key: {type: string, description: The secret. It cannot be read again.}

    IDRequest:
      type: object
      properties:
        prefix: {$ref: '#/components/schemas/Prefix'}
        count: {type: integer, minimum: 1, maximum: 10000, description: 1 by default.}
    DecodedID:
      type: object
      required: [time, sequence]
      properties:
        time: {$ref: '#/components/schemas/Time'}
        sequence: {$ref: '#/components/schemas/Count'}
    Site:
      type: object
      required: [now, currency, minorDigits, phoneLogin]
      properties:
        now: {$ref: '#/components/schemas/Time', description: The clock that sales open and close by.}
        timeZone: {type: string}
        currency: {type: string, description: ISO 4217.}
        minorDigits: {$ref: '#/components/schemas/Count'}
        phoneLogin: {type: string, enum: ['off', sms, console]}
