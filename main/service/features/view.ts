import { TEXT_PAGE, viewCalls } from '../../../core/contract/view';
import { writeCsv } from '../../../core/formats/csv-writer';
import type { Network } from '../../../core/graph/network';
import { implement } from '../context';

export default implement(viewCalls, {
  async outline(request, { project }) {
    const network = await project.chunk<Network>(request.network);
    const attributes = network.attributes.map((column) =>
      column.kind === 'text' ? { ...column, values: [] } : column,
    );
    return { ...network, ids: [], attributes, arcs: undefined };
  },

  async texts({ network, attribute, from }, { project }) {
    const { ids, attributes } = await project.chunk<Network>(network);
    const values = attribute === undefined ? ids : (attributes[attribute]?.values ?? []);
    return Array.from<string | number, string>(values.slice(from, from + TEXT_PAGE), String);
  },

  async layout(_, { project, side }) {
    const { network, view } = project.document;
    const earlier = view.layout && (await project.chunk(view.layout.content));
    if (earlier && view.layout?.network === network.$chunk) return earlier.positions;
    const [{ ids }, made] = await Promise.all([project.chunk(network), side.view.layout({ earlier })]);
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

  exportTable: ({ path, header, rows }, { files }) => files.write(path, writeCsv(header, rows)),

  async exportNodes({ path, nodes, columns }, { files, side }) {
    await files.output(path);
    await files.write(path, await side.view.nodeTable({ nodes, columns }));
  },
});
