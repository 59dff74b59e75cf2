/** One graph in every format: Ann –2.5– Bob –4– Cy, and Dee alone. Where there is a drawing, Bob is right of and below Ann. */
export const samples = {
  'graph.csv': 'source,target,weight\nAnn,Bob,2.5\n"Bob",Cy,4\nDee,,\n',
  'yed.graphml': `<?xml version="1.0"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="http://www.yworks.com/xml/graphml">
<key id="w" for="edge" attr.name="weight"/><key id="t" for="edge" attr.name="year"/><key id="g" for="node" yfiles.type="nodegraphics"/>
<key id="a" for="node" attr.name="age"><default>18</default></key>
<graph edgedefault="undirected">
<node id="Ann"><data key="a">41</data><data key="g"><y:ShapeNode><y:Geometry x="0" y="0"/><y:NodeLabel>Ann Lee<y:LabelModel><y:SmartNodeLabelModel/></y:LabelModel></y:NodeLabel></y:ShapeNode></data></node>
<node id="Bob"><data key="g"><y:ShapeNode><y:Geometry x="5" y="9"/></y:ShapeNode></data></node>
<node id="Cy"/><node id="Dee"/>
<edge source="Ann" target="Bob"><data key="w">2.5</data><data key="t">1999</data></edge>
<edge source="Bob" target="Cy"><data key="w">4</data></edge>
</graph></graphml>`,
  'graph.gexf': `<gexf xmlns:viz="http://gexf.net/1.3/viz"><graph>
<attributes class="node"><attribute id="0" title="age" type="integer"/></attributes>
<nodes><node id="Ann"><attvalues><attvalue for="0" value="41"/></attvalues><viz:position x="0" y="0"/></node>
<node id="Bob"><viz:position x="5" y="-9"/></node><node id="Cy"/><node id="Dee"/></nodes>
<edges><edge source="Ann" target="Bob" weight="2.5"/>
<edge source="Bob" target="Cy" weight="4"/></edges>
</graph></gexf>`,
  'graph.gml': `Creator "a [test]"
graph [
  # a comment
  node [ id 0 label "Ann" graphics [ x 0 y 0 ] ]
  node [ id 1 label "B&#111;b" note "two
lines" graphics [ x 5 y 9 ] ]
  node [ id 2 label "Cy" ] node [ id 3 label "Dee" ]
  edge [ source 0 target 1 value 2.5 ]
  edge [ source 1 target 2 value 4 ]
]`,
  'graph.net':
    '% a comment\n*Vertices 4\n1 "Ann" 0.1 0.1\n2 Bob 0.5 0.9\n3 "Cy"\n4 "Dee"\n*Arcs\n1 2 2.5 c Blue\n*Edges\n2 3 4\n',
  'graph.mtx': '%%MatrixMarket matrix coordinate real symmetric\n% a comment\n4 4 2\n2 1 2.5\n3 2 4\n',
  'graph.dl': 'DL, N=4, FORMAT = edgelist1\nLABELS:\nAnn, Bob\n"Cy" Dee\nDATA:\n1 2 2.5\n2 3 4\n',
  'kumu.json': `{"elements": [{"label": "Ann"}, {"label": "Bob"}, {"label": "Cy"}, {"label": "Dee"}], "connections": [
{"from": "Ann", "to": "Bob", "weight": 2.5},
{"from": "Bob", "to": "Cy", "weight": 4}]}`,
  'graph.cyjs': `{"elements": {"nodes": [
{"data": {"id": "Ann"}, "position": {"x": 0, "y": 0}}, {"data": {"id": "Bob"}, "position": {"x": 5, "y": 9}},
{"data": {"id": "Cy"}}, {"data": {"id": "Dee"}}], "edges": [
{"data": {"source": "Ann", "target": "Bob", "weight": 2.5}},
{"data": {"source": "Bob", "target": "Cy", "weight": 4}}]}}`,
  'd3.json': `{"nodes": [{"name": "Ann"}, {"name": "Bob"}, {"name": "Cy"}, {"name": "Dee"}], "links": [
{"source": 1, "target": 2, "value": 4},
{"source": 0, "target": 1, "value": 2.5}]}`,
  'graphology.json': `{"options": {"type": "undirected"}, "nodes": [{"key": "Ann"}, {"key": "Bob"}, {"key": "Cy"}, {"key": "Dee"}],
"edges": [{"source": "Ann", "target": "Bob", "attributes": {"weight": 2.5}},
{"source": "Bob", "target": "Cy", "attributes": {"weight": 4}}]}`,
};

export const epanetModel = `[TITLE]
A small network
[PIPES]
;ID Node1 Node2 Length Diameter Roughness
P1 J1 "J 2" 100 12 130 0 Open ;main
P2 J3 T 50 8 130 0 Closed
[JUNCTIONS]
J1 10 1.5 day
"J 2" 12,5
J3 9 7
[RESERVOIRS]
Lake 40
[Tanks]
T 30 3 0 6 10 0
[PUMPS]
9 Lake J1 HEAD 1
[VALVES]
V "J 2" J3 8 PRV 40 0
[DEMANDS]
J3 0.1
J3 0.2
[COORDINATES]
J1 1 0
"J 2" 2 0
J3 3 1
Lake 0 0
[END]
[JUNCTIONS]
old 1
`;

export const box = (left, bottom, right, top) => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
  [left, bottom],
];
export const feature = (type, coordinates, properties = {}) => ({
  type: 'Feature',
  properties,
  geometry: { type, coordinates },
});
/** GeoJSON with one feature a line, from line 2. */
export const collection = (...features) =>
  `{"type": "FeatureCollection", "features": [\n${features.map((item) => JSON.stringify(item)).join(',\n')}\n]}`;
