import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { BRAVE_KEY, startSearchServer, type SearchServer } from './testing/search-server'
import { webProviderOf, webSearch } from './web-search'

let server: SearchServer
beforeEach(async () => void (server = await startSearchServer()))
afterEach(() => server.stop())

const searxng = (url = server.url, timeoutMs?: number) => webSearch({ kind: 'searxng', url }, timeoutMs)
const brave = (apiKey = BRAVE_KEY, timeoutMs?: number) =>
  webSearch({ kind: 'brave', url: server.url, apiKey }, timeoutMs)

test('the provider is SearXNG if set, then Brave, then none', () => {
  expect(webProviderOf({ searxngUrl: server.url, braveApiKey: 'key' })).toEqual({ kind: 'searxng', url: server.url })
  expect(webProviderOf({ searxngUrl: undefined, braveApiKey: 'key' })).toMatchObject({ kind: 'brave', apiKey: 'key' })
  expect(webProviderOf({ searxngUrl: undefined, braveApiKey: undefined })).toBeNull()
})

describe.each([
  ['SearXNG', (timeoutMs?: number) => searxng(server.url, timeoutMs)],
  ['Brave Search', (timeoutMs?: number) => brave(BRAVE_KEY, timeoutMs)],
])('%s', (name, search) => {
  test('gives titles, addresses and snippets', async () => {
    const [first] = await search()('Stripe & co documentation')
    expect(first).toEqual({
      url: 'https://docs.example.test/payments',
      title: 'Accept a payment',
      snippet: 'Create a session, then redirect.',
    })
    expect(server.requests[0].url.searchParams.get('q')).toBe('Stripe & co documentation')
  })

  test.each(['a b '.repeat(70), 'long'.repeat(101)])('takes a long query', async (query) => {
    expect(await search()(query)).toHaveLength(2)
  })

  test('finding nothing is no failure', async () => {
    server.pages = []
    expect(await search()('Stripe')).toEqual([])
  })

  test('keeps each web address once, and nothing that is not one', async () => {
    const urls = ['javascript:void(0)', 'https://a.example.test/', 'https://a.example.test/', 'http://']
    server.pages = urls.map((url) => ({ url, title: '', text: '' }))
    expect(await search()('Stripe')).toEqual([{ url: urls[1], title: urls[1], snippet: '' }])
  })

  test.each([
    [429, 'is limiting requests'],
    [503, 'answered with status 503'],
    [200, 'answered with something other than search results'],
  ])('explains a bare %i', async (status, words) => {
    server.instead = (response) => response.writeHead(status).end('<html></html>')
    await expect(search()('Stripe')).rejects.toThrow(`${name} ${words}`)
  })

  test('does not follow a redirect', async () => {
    server.instead = (response) => response.writeHead(302, { Location: `${server.url}/elsewhere` }).end()
    await expect(search()('Stripe')).rejects.toThrow('redirected')
    expect(server.requests).toHaveLength(1)
  })

  test('gives up on silence', async () => {
    server.instead = () => undefined
    await expect(search(50)('Stripe')).rejects.toThrow(`${name} did not answer in time`)
  })

  test('says when the connection is cut', async () => {
    server.instead = (response) => response.destroy()
    await expect(search()('Stripe')).rejects.toThrow(`${name} could not be reached`)
  })
})

test('SearXNG without its JSON format is told how to turn it on', async () => {
  server.formats = ['html']
  await expect(searxng()('Stripe')).rejects.toThrow('Add json to search.formats')
})

test('SearXNG whose engines are all down has failed, not found nothing', async () => {
  server.pages = []
  server.unresponsiveEngines = [['example', 'timeout']]
  await expect(searxng()('Stripe')).rejects.toThrow('engines did not answer')
})

test.each(['/tools', '/tools/', '/tools/search'])('SearXNG can live under %s', async (path) => {
  await searxng(server.url + path)('Stripe')
  expect(server.requests[0].url.pathname).toBe('/tools/search')
})

test('credentials in the address of SearXNG are sent as basic authentication', async () => {
  await searxng(server.url.replace('//', '//owner:p%40ss@'))('Stripe')
  expect(server.requests[0].headers.authorization).toBe(`Basic ${btoa('owner:p@ss')}`)
})

test('a wrong Brave key names the setting, not the key', async () => {
  await expect(brave('wrong-key')('Stripe')).rejects.toThrow(
    /^Brave Search refused the request\. Check GROUNDPLAN_BRAVE_API_KEY\.$/,
  )
})
