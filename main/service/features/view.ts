import { arraysOf, mapArrays, viewCalls } from '../../../core/contract/view';
import type { Network } from '../../../core/graph/network';
import { tiesOf } from '../../../core/graph/node-ties';
import { implement } from '../context';

/** What the window takes in within a few hundredths of a second. */
const TEXT_PAGE = 50_000;
const NUMBER_PAGE = 250_000;

export default implement(viewCalls, {
  async outline(request, { project }) {
    const network = await project.chunk<Network>(request.network);
    return {
      empty: mapArrays(network, (array) => array.slice(0, 0)),
      lengths: arraysOf(network).map(({ length }) => length),
      hasTies: network.ties !== undefined,
    };
  },

  ties: async ({ network, node }, { project }) => tiesOf(await project.chunk<Network>(network), node),

  async page({ network, array, from }, { project }) {
    const values = arraysOf(await project.chunk<Network>(network))[array] ?? [];
    return values.slice(from, from + (Array.isArray(values) ? TEXT_PAGE : NUMBER_PAGE));
  },

  async layout(_, { project, side }) {
    const { network, view } = project.document;
    const earlier = view.layout && (await project.chunk(view.layout.content));
    if (earlier && view.layout?.network === network.$chunk) return earlier.positions;
    const { ids, graph, coordinates } = await project.chunk(network);
    const made = await (earlier ? side.view.revise({ earlier }) : side.view.layout({ graph, coordinates }));
    await project.edit(
      'draw the graph',
      (draft, store) => {
        if (draft.network.$chunk === network.$chunk)
          draft.view.layout = { network: network.$chunk, content: store({ ...made, ids }) };
      },
      { undoable: false },
    );
    return made.positions;
  },

  async layoutPage({ from }, { service }) {
    const positions = await service.view.layout();
    return { page: positions.slice(from, from + NUMBER_PAGE), length: positions.length };
  },

  exportTable: ({ path, header, rows }, { files }) => files.writeTable(path, { header, rows }),

  async exportNodes({ path, nodes, columns }, { files, side }) {
    await files.output(path, 'nodes');
    await files.write(path, await side.view.nodeTable({ path, nodes, columns }));
  },
});
