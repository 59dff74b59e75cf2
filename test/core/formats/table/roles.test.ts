import { describe, expect, test } from 'vitest';
import { createRandom, randomIndex } from '../../../../core/random';
import { readRatings } from '../../../../core/workflows/arrivals/files/ratings';
import { fileOf, read, refusalOf } from '../support';

const WORDS = 'river soil zinc model graph sensor field water trend sample method error city road'.split(' ');

/** Sixty rows under the header, each column drawn by the letter at its place in `kinds`. */
function table(header, kinds, rows = 60) {
  const random = createRandom(1);
  const below = (limit) => randomIndex(random, limit);
  const draw = {
    i: (row) => row + 1,
    k: (row) => `k${row}`,
    K: (row) => `item ${row}x`,
    z: (row) => `0${1000 + row}`,
    L: (row) => `"LINESTRING (${row} 0, 1 1)"`,
    T: (row) => `2001-01-01 10:${String(row).padStart(2, '0')}`,
    p: () => `${below(40)}%`,
    g: () => below(11) - 5,
    A: () => `50°${below(60)}'N`,
    O: () => `6°${below(60)}'E`,
    a: (row) => (row % 3 ? '' : Array.from({ length: 40 }, () => WORDS[below(WORDS.length)]).join(' ')),
    n: () => `n${below(40)}`,
    m: () => `m${below(25)}`,
    N: () => below(40) + 1,
    c: () => ['red', 'green', 'blue'][below(3)],
    C: () => ['north', 'south'][below(2)],
    b: () => below(2),
    s: () => below(5) + 1,
    w: () => below(500) + 100,
    d: () => (below(8000) / 100 + 0.01).toFixed(2),
    y: () => 1990 + below(30),
    D: () => `${below(28) + 1} Jan 2001`,
    u: () => 1_300_000_000 + below(1e6),
    t: () => Array.from({ length: 9 }, () => WORDS[below(WORDS.length)]).join(' '),
  };
  const lines = Array.from({ length: rows }, (_, row) => [...kinds].map((kind) => draw[kind](row)).join());
  return [header, ...lines].filter(Boolean).join('\n');
}

async function rolesOf(text, options = {}) {
  const { report, network } = await read(text, options);
  const { header, roles } = report.table!;
  const named = Object.entries(roles!).filter(([, column]) => typeof column === 'number');
  const near = network.construction ? [`near=${network.construction.columns.join('+')}`] : [];
  return [...named.map(([role, column]) => `${role}=${header[column as number] || column}`).sort(), ...near].join(' ');
}

test.each([
  [
    'stop_id,stop_name,stop_lat,stop_lon,zone_id',
    'kkdds',
    'id=stop_id latitude=stop_lat longitude=stop_lon near=stop_lon+stop_lat',
  ],
  [
    'name,decimalLatitude,decimalLongitude,count',
    'kddw',
    'id=name latitude=decimalLatitude longitude=decimalLongitude near=decimalLongitude+decimalLatitude',
  ],
  ['well,utm_x,utm_y,depth', 'kwwd', 'id=well x=utm_x y=utm_y near=utm_x+utm_y'],
  ['id,truth,title,abstract', 'ibtt', 'id=id name=title near=title+abstract'],
  ['year,journal,title,abstract', 'yctt', 'name=title near=title+abstract'],
  ['Source,Type,Title,Year,Citations', 'cCtyN', 'name=Title near=Title'],
  ['country,income,health,region', 'kwdc', 'id=country near=income+health'],
  [
    'stop_name,stop_lat,stop_lon,stop_id',
    'kddk',
    'id=stop_id latitude=stop_lat longitude=stop_lon near=stop_lon+stop_lat',
  ],
  ['sample,ph,nitrate,depth', 'kddw', 'id=sample near=ph+nitrate+depth'],
  ['mass,wing,beak', 'ddd', 'near=mass+wing+beak'],
  ['region,sex,income,spend,visits', 'cCwds', 'near=income+spend+visits'],
  ['name,town,rating,review', 'kcst', 'id=name near=review'],
  ['author,journal,abstract', 'nmt', 'near=abstract'],
  ['town,county,easting,northing', 'nmww', 'x=easting y=northing near=easting+northing'],
  ['winner,loser,goals,date', 'nnsD', 'source=winner target=loser time=date'],
  ['home,away,goals,crowd,odds', 'nnswd', 'source=home target=away'],
  ['pollinator,plant,visits', 'nms', 'source=pollinator target=plant'],
  ['id,source,target,lat,lon,depth', 'inmddd', 'source=source target=target'],
  ['left,right,weight', 'NNd', 'source=left target=right weight=weight'],
  ['drug,gene,score', 'nmd', 'source=drug target=gene'],
  ['', 'nmd', 'source=0 target=1 weight=2'],
  ['town,population', 'kw', 'id=town near=population'],
  ['alpha,beta,gamma,delta', 'ssss', 'near=alpha+beta+gamma+delta'],
  ['student,school', 'km', 'source=student target=school'],
  ['id,amount', 'iN', 'id=id near=amount'],
  ['id,age,income', 'iNw', 'id=id near=age+income'],
  ['id,height,mass,target', 'iddb', 'id=id near=height+mass'],
  ['species,island,bill,mass', 'cCdw', 'near=bill+mass'],
  ['id,start,end,cost,length', 'kDDdd', 'id=id near=cost+length'],
  ['hole,from,to,grade', 'kddd', 'id=hole near=from+to+grade'],
  ['id,q1,q2', 'kss', 'id=id near=q1+q2'],
  ['customer,merchant,amount', 'nmw', 'source=customer target=merchant'],
  ['id,giver,taker,amount', 'innw', 'source=giver target=taker'],
  ['date,caller,callee,minutes', 'Dnnw', 'source=caller target=callee time=date'],
  ['userId,movieId,rating,timestamp', 'Nwsu', 'source=userId target=movieId time=timestamp'],
  ['from,to,body', 'nnt', 'source=from target=to'],
  ['source,target,lat,lon', 'nndd', 'source=source target=target'],
  [
    'tree,GPSLatitude,GPSLongitude,girth',
    'kddd',
    'id=tree latitude=GPSLatitude longitude=GPSLongitude near=GPSLongitude+GPSLatitude',
  ],
  ['GEOID,INTPTLAT,INTPTLONG', 'zdd', 'id=GEOID latitude=INTPTLAT longitude=INTPTLONG near=INTPTLONG+INTPTLAT'],
  ['spring,up,across,ph', 'kAOd', 'id=spring latitude=up longitude=across near=across+up'],
  ['county,fips,income', 'kzd', 'id=county near=income'],
  ['market,football,hockey,homes', 'kppw', 'id=market near=homes'],
  ['text', 't', 'near=text'],
  ['time,north,south', 'Tdd', 'id=time near=north+south'],
  ['author,paper', 'nt', 'source=author target=paper'],
  ['node1,node2', 'tt', 'source=node1 target=node2'],
  ['upstream,downstream,shape', 'nnL', 'source=upstream target=downstream'],
  ['v1,v2', 'Ct', 'near=v2'],
  ['id,title,abstract', 'ita', 'id=id name=title near=title+abstract'],
  ['rater,ratee,trust_score', 'nng', 'sign=trust_score source=rater target=ratee'],
  ['', 'NNu', 'source=0 target=1 time=2'],
  ['', 'NNsu', 'source=0 target=1 time=3 weight=2'],
])('%s (%s)', async (header, kinds, roles) => expect(await rolesOf(table(header, kinds))).toBe(roles));

test('a copied row does not cost a table its ids, and a few notes do not make it one of texts', async () => {
  const text = `${table('plot,heat,damp,note', 'kdd')}\nodd,1.5,2.5,the soil here was very wet`;
  expect(await rolesOf(`${text}\n${text.split('\n')[3]}`)).toBe('id=plot near=heat+damp');
});

test.each([
  ['giver,taker,weight', (row) => `n${7919 * row},n${104_729 * row + 1},2`],
  ['userId,movieId,rating', (row) => `u${7919 * row},m${row % 200},2`],
])('%s is a list of edges though its first rows repeat no id', async (header, line) => {
  const text = [header, ...Array.from({ length: 300 }, (_, row) => line(row))].join('\n');
  expect((await read(text)).report.table!.roles).toMatchObject({ source: 0, target: 1 });
});

test.each([
  ['id,customer,merchant,amount', 'inmw'],
  ['id,source,target,abstract', 'kcbt'],
  ['worried,prepared,age', 'CCw'],
  ['team,date,level,check', 'cDdC'],
  ['sku,product', 'kK'],
])('%s may be edges or nodes, and is read either way once that is said', async (header, kinds) => {
  const text = table(header, kinds);
  const { message, waysOut } = await refusalOf(read(text));
  expect(message).toMatch(/--source-column .* --target-column .*--layout points/);
  const layouts = waysOut.slice(0, 2).map(async ({ options }) => (await read(text, options)).report.layout);
  expect(await Promise.all(layouts)).toEqual(['edges', 'points']);
});

describe('the analyst sets a role', () => {
  const text = table('code,north,east,x,y,note', 'kddddt');

  test('coordinates under any name', async () => {
    const options = { latitudeColumn: 'north', longitudeColumn: '3' };
    expect(await rolesOf(text, options)).toBe('id=code latitude=north longitude=east near=east+north');
    expect((await read(text, options)).coordinates).toMatchObject({ geographic: true, columns: ['east', 'north'] });
  });

  test('an unused column is dropped, and an attribute has no other role', async () => {
    const { attributes, coordinates, construction } = await read(text, {
      unusedColumns: ['note'],
      attributeColumns: ['x'],
    });
    expect([attributes.map(({ name }) => name).join(), coordinates]).toEqual(['north,east,x,y', undefined]);
    expect(construction).toMatchObject({ measure: 'standard', columns: ['north', 'east', 'x', 'y'] });
  });

  test('half a pair, or a column that is not there, is refused', async () => {
    expect((await refusalOf(read(text, { latitudeColumn: 'north' }))).message).toContain('--longitude-column');
    expect((await refusalOf(read(text, { unusedColumns: ['nope'] }))).message).toContain('no column "nope"');
  });
});

test.each([
  [`id,lat,lon\na,50°30'N,6°15'W\nb,"S 1° 0' 36""",E 2 30`, [-6.25, 2.5], [50.5, -1.01], true],
  ['id;lat;lon\na;50,5°;-6:15\nb;1,01 S;2,5', [-6.25, 2.5], [50.5, -1.01], true],
  ['id,WKT\na,POINT(-6.25 50.5)\nb,SRID=4326;Point Z (2.5 -1.01 9)', [-6.25, 2.5], [50.5, -1.01], true],
  ['id,location\na,"(50.5, -6.25)"\nb,"-1.01,2.5"', [-6.25, 2.5], [50.5, -1.01], true],
  [`id,position\na,50°30'N 6°15'W\nb,1.01S 2.5E`, [-6.25, 2.5], [50.5, -1.01], true],
  ['id,Lat (°N),Lon (°W)\na,50.5,6.25\nb,1.01,2.5', [-6.25, -2.5], [50.5, 1.01], true],
  ['id,WKT\na,"POLYGON ((0 0, 2 0, 2 4, 0 4, 0 0))"\nb,MULTIPOINT ((5 6))', [1, 5], [2, 6], true],
  ['id,geom\na,POINT (181072 333611)\nb,POINT (181025 333558)', [181072, 181025], [333611, 333558], false],
])('the places of %j', async (text, x, y, geographic) => {
  const close = (values) => values.map((value) => expect.closeTo(value, 9));
  for (const { coordinates } of [await read(text), await read('a,b', { nodes: text })])
    expect([[...coordinates!.x], [...coordinates!.y], coordinates!.geographic]).toEqual([
      close(x),
      close(y),
      geographic,
    ]);
});

test.each([
  ['review_id,user_id,venue_id,useful,stars', 'knmNs'],
  ['timestamp,who,what,mark', 'unms'],
  ['', 'nmus'],
])('ratings under %j', async (header, kinds) => {
  const { list } = await readRatings(fileOf(table(header, kinds, 8)), {});
  expect([list.users[0][0], list.items[0][0], list.values.every((value) => value <= 5)]).toEqual(['n', 'm', true]);
});

test('a timestamp is never the rating', async () => {
  const refusal = await refusalOf(readRatings(fileOf(table('user,item,timestamp', 'nmu')), {}));
  expect(refusal.message).toContain('needs user, item and rating');
});

test('ids that differ only in spelling are pointed out, and can be merged', async () => {
  const text = 'from,to\nAcme Ltd,b\nACME LTD.,c\nＡcme Ltd,d\n';
  const { ids, report } = await read(text);
  const [{ text: warning, lines, waysOut }] = report.notices;
  expect([ids.length, warning, lines]).toEqual([6, expect.stringContaining('2 ids differ'), [3, 4]]);
  const merged = await read(text, { ...waysOut![0].options, nodes: 'id,size\nacme ltd,9\n' });
  expect([merged.edges, merged.attribute('size')[0]]).toEqual(['Acme Ltd-b:1 Acme Ltd-c:1 Acme Ltd-d:1', 9]);
  expect((await read(text, waysOut![1].options)).notices).toBe('');
});

test.each([
  ['"","New.York","X2nd"\n"New York",0,2\n"2nd",2,0\n', '2nd-New York:2'],
  ['"","V1","V2","V3"\n"1",0,2,0\n"2",2,0,1\n"3",0,1,0\n', '1-2:2 2-3:1'],
  ['     [,1] [,2] [,3]\n[1,]    0    2    0\n[2,]    2    0    1\n[3,]    0    1    0\n', '1-2:2 2-3:1'],
  [',ANN,BOB,CY\nAnn,0,2,0\nBob,2,0,1\nCy,0,1,0\n', 'Ann-Bob:2 Bob-Cy:1'],
  ['"from" "to"\n"1" "a" "NA"\n"2" "b" NA\n', 'NA-a:1'],
  ['from,to\n1,2\n2,3\n4,NA\n', '1-2:1 2-3:1'],
  ['1 0 1\n0 1 1\n1 0 0\n0 0 1\n', 'c1-r1:1 c1-r3:1 c2-r2:1 c3-r1:1 c3-r2:1 c3-r4:1'],
  ['# tags\n#ai #ml\nbob #ai\n', '#ai-#ml:1 #ai-bob:1'],
  ['SUID,interaction,name\n1,feeds,Mill (east) Gate (feeds) Quay (old)\n', 'Mill (east) Gate-Quay (old):1'],
])('%j', async (text, edges) => expect((await read(text)).edges).toBe(edges));

test('a comment that looks like an edge is reported, at the top too', async () => {
  expect((await read('#ai bob\nann bob\nbob cy\n')).notices).toMatch(/line 1: .*comments/);
});

test.each([1, 3])('Idaho in row %i is no header', async (at) => {
  const rows = ['AK,1.16', 'RI,1.15', 'NH,1.13', 'MA,1.11'].toSpliced(at - 1, 0, 'ID,1.12');
  expect((await read(['state,elasticity', ...rows].join('\n'))).ids).toHaveLength(5);
});

test('signs may be words, and a count of times is no distance', async () => {
  const signed = await read('from,to,feeling\na,b,positive\nc,b,Negative\nb,c,negative\na,c,neutral');
  expect([signed.attribute('positive sum received'), signed.attribute('negative sum given')]).toEqual([
    [0, 1, 0],
    [0, 1, 1],
  ]);
  const meaningOf = async (name) => (await read(`from,to,${name}\na,b,2`, { weightColumn: name })).report.weightMeaning;
  expect(await Promise.all(['times_met', 'travel_times', 'distkm'].map(meaningOf))).toEqual([
    'strength',
    'distance',
    'distance',
  ]);
});

test('rows that two stray quotation marks swallow are pointed out', async () => {
  const { notices } = await read('from,to\na,b\n"b,c\nc,d\npipe 12",e\n');
  expect(notices).toMatch(/line 3: An id runs over several lines/);
});
