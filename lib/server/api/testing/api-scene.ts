import { expect } from 'vitest'
import { z } from 'zod'
import type { Plan } from '@/lib/engine/plan/plan'
import { COMMIT, makePlan, makeVerdict } from '@/lib/engine/testing/make-plan'
import { blankFindings } from '@/lib/grounding/blank-findings'
import { ENDPOINTS } from '@/lib/server/api/all-endpoints'
import { answerRest } from '@/lib/server/api/rest'
import { errorShape } from '@/lib/server/api/shapes'
import type { Database } from '@/lib/server/core/database/client'
import { makeBranchedOrigin, makeScene } from '@/lib/server/core/testing/scene'
import { makeToken } from '@/lib/server/tokens/testing/make-token'

export const API = 'http://localhost:3000/api/v1'
export const KEY = '2027-01-04-001'

/** The operations whose success some test of this file has checked against the document. */
export const checkedOperations = new Set<string>()

/** Those that the worker’s submissions.db.test.ts answers for. */
export const SUBMISSIONS = ['submit_plan', 'read_verdict']

/** Those that the worker’s plan-target.db.test.ts answers for. */
export const TARGETS = ['list_branches', 'set_plan_target']

/** Those that teamwork.db.test.ts answers for. */
export const TEAMWORK = [
  'ask_for_review',
  'propose_work',
  'list_proposed_work',
  'list_drift',
  'read_collisions',
  'search_plans',
  'search_code',
  'fetch_repository',
]

export const makeEvidence = (changes: object = {}) =>
  ({ ...blankFindings('full', COMMIT, 'Not read.'), verdict: makeVerdict(), reasons: [], ...changes }) as never

let document

async function expectDocumented(db: Database, method: string, path: string, status: number, body: unknown) {
  document ??= await (await answerRest(db, new Request(`${API}/openapi.json`))).json()
  const template = Object.keys(document.paths).find((each) =>
    new RegExp(`^${each.replace(/\{\w+\}/g, '[^/]+')}(\\?|$)`).test(path),
  )
  const operation = document.paths[template!]?.[method.toLowerCase()]
  const response = status < 400 ? operation.responses[status] : operation?.responses.default
  const reference = response?.content['application/json'].schema ?? { $ref: '#/components/schemas/Error' }
  const whole = JSON.stringify({ ...reference, $defs: document.components.schemas })
  z.fromJSONSchema(JSON.parse(whole.replaceAll('#/components/schemas/', '#/$defs/'))).parse(body)
  // Parsing drops unknown fields, so this fails on one that is not documented.
  const shape = status < 400 ? ENDPOINTS.find(({ name }) => name === operation.operationId)!.output : errorShape
  expect(shape.parse(body)).toEqual(body)
  if (status < 400) checkedOperations.add(operation.operationId)
}

/** Calls the REST API, and checks every response against the OpenAPI document that it serves. */
export function restClient(db: Database, secret: string) {
  return async (route: string, sent?: unknown, headers: Record<string, string> = {}) => {
    const [method, path] = route.split(' ') as [string, string]
    const request = new Request(API + path, {
      method,
      headers: { Authorization: `Bearer ${secret}`, ...headers },
      body: typeof sent === 'string' ? sent : JSON.stringify(sent),
    })
    const response = await answerRest(db, request)
    const body = await response.json()
    await expectDocumented(db, method, path, response.status, body)
    return { status: response.status, headers: response.headers, body }
  }
}

/** A team with one plan, and a token of its member that has every scope. */
export async function apiScene(db: Database, plan: Plan = makePlan()) {
  const scene = await makeScene(db, await makeBranchedOrigin())
  await scene.addPlan(plan)
  const token = await makeToken(db, scene.team.member, scene.workspace)
  return { ...scene, plan, token, api: restClient(db, token.secret) }
}
