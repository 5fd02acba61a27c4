import { expect, test } from 'vitest'
import { draftPlan } from '@/lib/drafting/testing/draft-plan'
import { sharedShop } from '@/lib/drafting/testing/shop'

const shop = sharedShop()

test('criteria about different files each go to the unit that changes theirs', async () => {
  const [total, session] = [
    'The invoice total is rounded to whole cents',
    'The login session is saved with the currency of its user',
  ]
  const { design } = await draftPlan(`Round the invoice total in invoiceTotal\n\n- ${total}\n- ${session}`, shop())
  const pathsFor = (text) =>
    design.units.find(({ criteria }) => criteria.some((each) => each.text === text)).files.map(({ path }) => path)
  expect(pathsFor(total)).toContain('src/billing/invoice-total.ts')
  expect(pathsFor(session)).toContain('src/auth/session.ts')
})
