import type { FileIntent, Unit } from '@/lib/engine/artifacts/design'
import { makeUnit } from '@/lib/engine/testing/make-plan'
import { makeRepository } from '@/lib/repo/testing/make-repository'

export const EXPORT_PROBLEM = 'Retry a failed invoice export from the export queue'
export const UNRELATED_PROBLEM = 'Calibrate the telescope gyroscope before each eclipse'

export function unit(number: number, files: [FileIntent, string][], changes: Partial<Unit> = {}): Unit {
  return makeUnit(number, {
    name: EXPORT_PROBLEM,
    goal: '',
    criteria: [],
    files: files.map(([intent, path]) => ({ intent, path })),
    ...changes,
  })
}

const exportFile = (name: string, imports = '') =>
  `${imports}\n// Retry a failed invoice export from the export queue.\nexport function ${name}(invoice) {\n  return invoice.export.failed && invoice.queue.retry()\n}\n`

const OTHER_PARTS = ['basket', 'avatar', 'colour', 'search', 'stock', 'review', 'coupon', 'address', 'locale', 'menu']

/** A small shop, whose invoice export has a history. */
export async function makeShop() {
  const repository = await makeRepository({
    'package.json': '{ "name": "shop", "dependencies": { "left-pad": "1.0.0" } }\n',
    '.github/CODEOWNERS': '* @shop/everyone\n/src/export/ @shop/billing\n',
    'src/routes.ts': "import { runInvoiceExport } from './export/worker'\nexport const routes = [runInvoiceExport]\n",
    'src/export/queue.ts': exportFile('queueInvoiceExport'),
    'src/export/retry.ts': exportFile('retryFailedExport', "import { queueInvoiceExport } from './queue'"),
    'src/export/worker.ts': exportFile('runInvoiceExport', "import { retryFailedExport } from './retry'"),
    'src/export/queue.test.ts': exportFile('checkQueue', "import { queueInvoiceExport } from './queue'"),
    ...Object.fromEntries(
      OTHER_PARTS.map((part) => [
        `src/${part}.ts`,
        `export function ${part}View(shopper) {\n  return shopper.${part}\n}\n`,
      ]),
    ),
  })
  for (const round of [1, 2, 3]) {
    const queue = `${exportFile('queueInvoiceExport')}export const attempts = ${round}\n`
    await repository.commit(
      { 'src/export/queue.ts': queue, 'config/limits.yml': `attempts: ${round}\n` },
      `Retry a failed invoice export ${round} times in the queue`,
    )
  }
  for (const part of OTHER_PARTS.slice(0, 4)) {
    await repository.commit(
      { [`src/${part}.ts`]: `export function ${part}View(shopper) {\n  return shopper?.${part}\n}\n` },
      `Show the ${part} to guests`,
    )
  }
  return repository
}
