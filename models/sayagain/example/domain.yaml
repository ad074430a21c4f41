# A telephone bank: balances, transfers, bills, cards and share orders.
name: bank
language: en
timezone: America/New_York

concepts:
  account:
    values:
      checking: [current account]
      savings: [savings account]
      brokerage: [investment account]
      retirement: [pension]
  to_account: {like: account}
  not_account: {like: account, role: deny}
  amount: {type: amount, cost: 20}
  date: {type: date, prefer: future}
  payee:
    values:
      electricity: [electric, power]
      water: []
      phone: [telephone]
      rent: [landlord]
      insurance: []
  card: {type: digits, length: 16, sensitive: true}
  order:
    values:
      buy: [purchase]
      sell: []
    cost: 30
  company:  # All are fictional.
    values:
      acme: []
      north star: []
      north shore: []
      blue river: []
      redwood: []
      summit: []
  quantity: {type: number, cost: 20}

  balance: {phrases: [balance, how much do i have]}
  transfer: {phrases: [transfer, move]}
  pay: {phrases: [pay, payment]}
  block: {phrases: [block, freeze, lost, stolen]}
  agent: {phrases: [agent, operator, person]}
  agree: {role: affirm}
  disagree: {role: negate}

relations:
  - [balance, account]
  - [transfer, amount]
  - [transfer, account]
  - [transfer, to_account]
  - [transfer, date]
  - [account, to_account]
  - [amount, account]
  - [amount, to_account]
  - [amount, date]
  - [pay, payee]
  - [pay, amount]
  - [pay, date]
  - [payee, amount]
  - [payee, date]
  - [block, card]
  - [order, company]
  - [order, quantity]
  - [company, quantity]
  - [not_account, account]
  - [disagree, account]
  - [disagree, to_account]
  - [disagree, not_account]
  - [disagree, amount]
  - [disagree, date]
  - [disagree, payee]
  - [disagree, order]
  - [disagree, company]
  - [disagree, quantity]

slots: [account, to_account, amount, date, payee, card, order, company, quantity]

topics:
  balance: [what is my balance, how much do i have in savings, check my account]
  transfer: [move money to my savings, make a transfer, send fifty dollars from checking to savings]
  pay_bill: [pay my water bill, i want to make a payment, pay the rent tomorrow]
  block_card: [i lost my card, block my card, my card was stolen]
  trade: [buy ten shares of acme, sell my summit stock, i want to place a share order]
  agent: [let me talk to a person, i need an agent, operator please]
