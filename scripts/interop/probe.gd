## Calls the function that the command line names, and prints its answer as JSON.
extends SceneTree


func _initialize() -> void:
	await process_frame
	var arguments: Array = Array(OS.get_cmdline_user_args())
	var answer: Variant = await callv(arguments[0], arguments.slice(1))
	print("ANSWER ", JSON.stringify(answer))
	quit()


func open(path: String, parent: Node) -> Node:
	var scene: Node = (load(path) as PackedScene).instantiate()
	parent.add_child(scene)
	return scene


func point(text: String) -> Vector3:
	var parts: PackedFloat64Array = text.split_floats(",")
	return Vector3(parts[0], parts[1], parts[2])


## The world position of every vertex, by piece.
func vertices(path: String) -> Dictionary:
	var found: Dictionary = {}
	for piece: Node in open(path, root).get_node("Pieces").get_children():
		var mesh: MeshInstance3D = piece if piece is MeshInstance3D else piece.get_node("Mesh")
		var points: Array = []
		for vertex: Vector3 in mesh.mesh.surface_get_arrays(0)[Mesh.ARRAY_VERTEX]:
			var world: Vector3 = mesh.global_transform * vertex
			points.append([world.x, world.y, world.z])
		found[piece.name] = points
	return found


## What a game's script would see of each piece.
func pieces(path: String) -> Dictionary:
	var found: Dictionary = {}
	for piece: Node3D in open(path, root).get_node("Pieces").get_children():
		var script: Script = piece.get_script()
		var about: Dictionary = {"x": piece.position.x, "y": piece.position.y, "scene": piece.scene_file_path}
		about["script"] = script.resource_path if script else ""
		for key: StringName in piece.get_meta_list():
			var value: Variant = piece.get_meta(key)
			about[key] = piece.get_node(value).name if value is NodePath and not value.is_empty() else value
		found[piece.name] = about
	return found


## Edits and saves a scene as the editor does.
func attach(path: String, node: String, script: String) -> int:
	var scene: Node = (load(path) as PackedScene).instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
	scene.get_node(node).set_script(load(script))
	var packed: PackedScene = PackedScene.new()
	packed.pack(scene)
	scene.free()
	return ResourceSaver.save(packed, path)


## For each door and wall on an edge, whether it stops a ball that is rolled at its middle.
func barriers(path: String, layout_path: String) -> Array:
	var layout: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(layout_path))
	var roles: Dictionary = {}
	for definition: Dictionary in layout.definitions:
		roles[definition.id] = definition.role
	var scene: Node = open(path, root)
	await physics_frame
	await physics_frame
	var found: Array = []
	var ball: SphereShape3D = SphereShape3D.new()
	ball.radius = 0.25
	for piece: Node3D in scene.get_node("Pieces").get_children():
		var id: String = piece.get_meta("gridwright").piece
		if roles[id] not in ["Door", "Wall"]:
			continue
		var is_stopped: bool = false
		for step: int in range(-4, 5):
			var query: PhysicsShapeQueryParameters3D = PhysicsShapeQueryParameters3D.new()
			query.shape = ball
			query.transform.origin = piece.global_transform * Vector3(0, 0.8, step * 0.15)
			for hit: Dictionary in root.world_3d.direct_space_state.intersect_shape(query):
				is_stopped = is_stopped or piece.is_ancestor_of(hit.collider)
		found.append({"piece": id, "role": roles[id], "stops": is_stopped})
	return found


## Each cell of each tile map: x, y, column, row, and the terrain at its four corners from the top left, clockwise.
func tiles(path: String) -> Array:
	var found: Array = []
	for layer: TileMapLayer in open(path, root).find_children("*", "TileMapLayer"):
		for cell: Vector2i in layer.get_used_cells():
			var tile: Vector2i = layer.get_cell_atlas_coords(cell)
			var entry: Array = [cell.x, cell.y, tile.x, tile.y]
			for corner: TileSet.CellNeighbor in [
				TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER, TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER,
				TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER, TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER,
			]:
				entry.append(layer.get_cell_tile_data(cell).get_terrain_peering_bit(corner))
			found.append(entry)
	return found


## Draws a scene as Gridwright drew `ours`, over Gridwright's empty `backdrop`. Gives the share of pixels that differ
## plainly, and the same against a mirror image, which shows what a real difference comes to.
func compare(path: String, eye: String, target: String, ours: String, backdrop: String, output: String) -> Array:
	var expected: Image = Image.load_from_file(ours)
	var view: SubViewport = SubViewport.new()
	view.size = expected.get_size()
	view.transparent_bg = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.mesh_lod_threshold = 0
	root.add_child(view)
	open(path, view)
	var camera: Camera3D = Camera3D.new()
	view.add_child(camera)
	camera.fov = 40
	camera.near = 1
	camera.look_at_from_position(point(eye), point(target))
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.42, 0.46, 0.53).linear_to_srgb()
	var sun: DirectionalLight3D = DirectionalLight3D.new()
	view.add_child(sun)
	sun.light_color = Color(0.74, 0.66, 0.53).linear_to_srgb()
	sun.light_specular = 0
	sun.look_at_from_position(Vector3(-0.36, 0.768, 0.5297), Vector3.ZERO)
	for _frame: int in 3:
		await RenderingServer.frame_post_draw
	var picture: Image = Image.load_from_file(backdrop)
	picture.blend_rect(view.get_texture().get_image(), Rect2i(Vector2i.ZERO, view.size), Vector2i.ZERO)
	picture.save_png(output)
	var same_way: float = difference(picture, expected)
	picture.flip_x()
	return [same_way, difference(picture, expected)]


func difference(a: Image, b: Image) -> float:
	var count: int = 0
	for y: int in a.get_height():
		for x: int in a.get_width():
			var gap: Color = a.get_pixel(x, y) - b.get_pixel(x, y)
			count += int(maxf(absf(gap.r), maxf(absf(gap.g), absf(gap.b))) > 0.1)
	return float(count) / (a.get_width() * a.get_height())
