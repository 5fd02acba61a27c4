import type { Files } from './make-repository'

/** A small web shop, with a few files on each of several unrelated subjects. */
export const SHOP: Files = {
  'README.md': '# Shop\n\nA small web shop with a cart, invoices and accounts.\n',
  'package.json': '{ "name": "shop", "scripts": { "test": "vitest" } }\n',
  'docs/invoices.md': '# Invoices\n\nAn invoice total includes tax. Customers can export an invoice as CSV.\n',
  'src/billing/invoice.ts': `import { taxFor } from './tax'

export interface Invoice {
  lines: { price: number; quantity: number }[]
  country: string
}

/** The invoice total, tax included. */
export function invoiceTotal(invoice: Invoice): number {
  const net = invoice.lines.reduce((sum, line) => sum + line.price * line.quantity, 0)
  return net + taxFor(invoice.country, net)
}
`,
  'src/billing/invoice.test.ts': `import { invoiceTotal } from './invoice'

test('the invoice total includes tax', () => {
  expect(invoiceTotal({ lines: [{ price: 10, quantity: 1 }], country: 'DE' })).toBe(11.9)
})
`,
  'src/billing/tax.ts': `const RATES = { DE: 0.19, FR: 0.2 }

/** The tax to add to an invoice total. */
export function taxFor(country: string, net: number): number {
  return net * (RATES[country] ?? 0)
}
`,
  'src/billing/export-csv.ts': `import { type Invoice, invoiceTotal } from '@/billing/invoice'

export function exportInvoiceCsv(invoice: Invoice): string {
  return ['total', invoiceTotal(invoice)].join(',')
}
`,
  'src/accounts/login.ts': `import { verifyPassword } from './password'

export async function login(email: string, password: string): Promise<Session> {
  if (!(await verifyPassword(email, password))) throw new Error('Wrong email or password')
  return startSession(email)
}
`,
  'src/accounts/password.ts': `export async function verifyPassword(email: string, password: string): Promise<boolean> {
  return compareHash(password, await storedHash(email))
}
`,
  'src/cart/cart.ts': `export class Cart {
  items: string[] = []

  addItem(sku: string): void {
    this.items.push(sku)
  }
}
`,
}
