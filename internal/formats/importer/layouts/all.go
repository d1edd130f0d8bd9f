package layouts

// all is the table of layouts, whose order means nothing. To add one, write its match
// function in a file of its own, add a row here, and put a fixture of its name in testdata/layouts.txtar.
func all() []layout {
	return []layout{
		// Formats with a specification.
		{name: "boardgamers", about: "a map of boardgamers/powergrid", takes: wholeText, match: matchBoardgamers,
			narrows: "dot steinlib text-grid"},
		{name: "dot", about: "a Graphviz graph", takes: wholeText, match: matchDOT},
		{name: "steinlib", about: "a SteinLib graph", takes: wholeText, match: matchSteinLib},
		{name: "graphml", about: "a GraphML graph", takes: wholeTree, match: matchGraphML},
		{name: "networkx", about: "a NetworkX graph", takes: wholeTree, match: matchNetworkX},
		{name: "geojson", about: "GeoJSON features", takes: wholeTree, match: matchGeoJSON},
		{name: "tiled", about: "a Tiled map", takes: wholeTree, match: matchTiled},

		// Trees.
		{name: "nested", about: "records and keyed names", takes: wholeTree, match: matchNested, general: true},
		{name: "city-regions", about: "cities mapped to their regions", takes: wholeTree, match: matchCityRegions},

		// Levels.
		{name: "text-grid", about: "a grid of characters", takes: wholeText, match: matchTextGrid},
		{name: "cell-grid", about: "a grid with a symbol in each cell", takes: wholeTable, match: matchCellGrid},
		{name: "tree-grid", about: "a grid as a list of rows", takes: wholeTree, match: matchTreeGrid, general: true,
			narrows: "nested"},

		// Lines that are sentences.
		{name: "region-headings", about: "cities under their regions' headings", takes: headedGroups, match: matchRegionHeadings},
		{name: "key-values", about: "lines of keys and values", takes: sectionLines, match: matchKeyValues,
			narrows: "region-lines placed-lines neighbour-lines"},
		{name: "region-lines", about: "regions, each with its cities", takes: sectionLines, match: matchRegionLines},
		{name: "placed-lines", about: "cities, each with its position", takes: sectionLines, match: matchPlacedLines},
		{name: "neighbour-lines", about: "cities, each with its neighbours", takes: sectionLines, match: matchNeighbourLines},
		{name: "link-lines", about: "a connection on each line", takes: sectionLines, match: matchLinkLines, general: true},

		// Tables that name their columns.
		{name: "matrix", about: "a cost matrix", takes: wholeTable | spacedTable, match: matchMatrix},
		{name: "headed-rows", about: "rows under a header", takes: headedBlock, match: matchHeadedRows, general: true},
		{name: "neighbour-columns", about: "cities with columns for their neighbours", takes: headedBlock,
			match: matchNeighbourColumns},

		// Tables without a header.
		{name: "neighbour-rows", about: "rows of a city and its neighbours", takes: bareBlock | spacedBlock,
			match: matchNeighbourRows},
		{name: "neighbour-blocks", about: "cities above their neighbours", takes: bareBlock | spacedBlock,
			match: matchNeighbourBlocks},
		{name: "numbered-neighbours", about: "numbered cities with each neighbour before its cost",
			takes: bareBlock | spacedBlock, match: matchNumberedNeighbours, narrows: "neighbour-rows neighbour-blocks"},
		{name: "numbered-costs-first", about: "numbered cities with each neighbour after its cost",
			takes: bareBlock | spacedBlock, match: matchNumberedCostsFirst, narrows: "neighbour-rows neighbour-blocks"},
		{name: "link-words", about: "connections whose names hold spaces", takes: spacedBlock, match: matchLinkWords,
			general: true},
		{name: "one-per-line", about: "one value on each line", takes: bareBlock, match: matchOnePerLine, general: true},
		{name: "city-rows", about: "rows of cities", takes: bareBlock, match: matchCityRows, general: true},
		{name: "region-rows", about: "rows of regions", takes: bareBlock, match: matchRegionRows, general: true},
		{name: "link-rows", about: "rows of connections", takes: bareBlock, match: matchLinkRows, general: true,
			narrows: "city-rows"},
		{name: "plant-rows", about: "rows of plants", takes: bareBlock, match: matchPlantRows, general: true,
			narrows: "city-rows link-rows region-rows"},
	}
}
