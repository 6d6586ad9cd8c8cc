# Answers the questions of gridmap.py. The last line that starts with ANSWER is JSON.
extends SceneTree


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	await process_frame
	print("ANSWER ", JSON.stringify(callv(arguments[0], arguments.slice(1))))
	quit()


func xyz(vector: Vector3) -> Array:
	return [vector.x, vector.y, vector.z]


# Every cell of a scene: its node, place, item and orientation, and its axes and origin in the world.
func cells(path: String) -> Array:
	var scene: Node = load(path).instantiate()
	for node in [scene] + scene.find_children("*", "", true, false):
		node.set_script(null)
	root.add_child(scene)
	var found := []
	for map: GridMap in scene.find_children("*", "GridMap"):
		for cell in map.get_used_cells():
			var basis := map.get_cell_item_basis(cell).scaled(Vector3.ONE * map.cell_scale)
			var pose := map.global_transform * Transform3D(basis, map.map_to_local(cell))
			found.append({
				node = str(scene.get_path_to(map)), at = [cell.x, cell.y, cell.z],
				item = map.mesh_library.get_item_name(map.get_cell_item(cell)),
				orientation = map.get_cell_item_orientation(cell),
				pose = xyz(pose.basis.x) + xyz(pose.basis.y) + xyz(pose.basis.z) + xyz(pose.origin),
			})
	scene.free()
	return found


func save(scene: Node, path: String) -> void:
	for node in scene.find_children("*", "", true, false):
		node.owner = scene
	var packed := PackedScene.new()
	packed.pack(scene)
	ResourceSaver.save(packed, path)
	scene.free()


# Two nodes under a turned parent, one of them stretched and off centre, each with all 24 orientations.
func write_orientations(path: String) -> void:
	var scene := Node3D.new()
	var parent := Node3D.new()
	scene.name = "Scene"
	parent.name = "Parent"
	parent.transform = Transform3D(Basis.from_euler(Vector3(0.3, 0.8, -0.2)).scaled(Vector3.ONE * 1.5), Vector3(4, -2, 7))
	scene.add_child(parent)
	var library := MeshLibrary.new()
	library.create_item(5)
	library.set_item_name(5, "wedge")
	library.set_item_mesh(5, PrismMesh.new())
	for name in ["Plain", "Odd"]:
		var map := GridMap.new()
		map.name = name
		map.mesh_library = library
		parent.add_child(map)
		for index in 24:
			map.set_cell_item(Vector3i(index % 6 - 3, index % 3 - 1, index / 6 - 2), 5, index)
	var odd: GridMap = parent.get_node("Odd")
	odd.transform = Transform3D(Basis.from_euler(Vector3(0, -1.1, 0.4)).scaled_local(Vector3(1, 2, 0.5)), Vector3(-9, 1, 3))
	odd.cell_size = Vector3(3, 1.5, 2)
	odd.cell_scale = 0.8
	odd.cell_center_x = false
	odd.cell_center_y = false
	save(scene, path)


func sample_meshes() -> Dictionary:
	var meshes := {}
	for kind in ["Box", "Prism", "Plane", "Quad", "Cylinder", "Sphere", "Capsule", "Torus"]:
		meshes[kind] = ClassDB.instantiate(kind + "Mesh")
	for changed in [
		["Box", {size = Vector3(1, 2, 3), flip_faces = true}], ["Prism", {left_to_right = 0.1, size = Vector3(2, 1, 3)}],
		["Plane", {orientation = 0, size = Vector2(1, 3), center_offset = Vector3(1, 0, 0)}],
		["Cylinder", {top_radius = 0.0, radial_segments = 5}], ["Sphere", {is_hemisphere = true, radius = 1.0}],
	]:
		var mesh: Mesh = ClassDB.instantiate(changed[0] + "Mesh")
		for property in changed[1]:
			mesh.set(property, changed[1][property])
		meshes["changed " + changed[0]] = mesh
	for flags in [0, Mesh.ARRAY_FLAG_COMPRESS_ATTRIBUTES]:
		var mesh := ArrayMesh.new()
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, meshes["changed Prism"].get_mesh_arrays(), [], {}, flags)
		meshes["array %d" % flags] = mesh
	return meshes


# One cell of each sample, in a row.
func write_meshes(path: String) -> void:
	var map := GridMap.new()
	var meshes := sample_meshes()
	map.name = "Meshes"
	map.mesh_library = MeshLibrary.new()
	map.cell_size = Vector3.ONE * 10
	for name in meshes:
		var item := map.mesh_library.get_last_unused_item_id()
		map.mesh_library.create_item(item)
		map.mesh_library.set_item_name(item, name)
		map.mesh_library.set_item_mesh(item, meshes[name])
		map.mesh_library.set_item_mesh_transform(item, Transform3D(Basis(Vector3.UP, PI / 2), Vector3(0, 1, 0)))
		map.set_cell_item(Vector3i(item, 0, 0), item)
	save(map, path)


# The box around a mesh, and its volume as seen from a point, which tells which way its faces look.
func measure(mesh: Mesh, pose: Transform3D) -> Array:
	var corners := pose * mesh.get_faces()
	var box := AABB(corners[0], Vector3.ZERO)
	var volume := 0.0
	for corner in corners:
		box = box.expand(corner)
	var eye := box.get_center() + Vector3(1, 2, 3)
	for first in range(0, corners.size(), 3):
		volume -= (corners[first] - eye).dot((corners[first + 1] - eye).cross(corners[first + 2] - eye)) / 6
	return xyz(box.position) + xyz(box.end) + [volume]


# For each sample: its name, its measures in the GridMap, and those of the mesh at its place in a glTF file.
func compare_meshes(path: String, glb: String) -> Array:
	var map: GridMap = load(path).instantiate()
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_file(glb, state)
	var exported := document.generate_scene(state)
	root.add_child(exported)
	var pairs := []
	for ours: MeshInstance3D in exported.find_children("*", "MeshInstance3D", true, false):
		var cell := map.local_to_map(ours.global_position)
		var item := map.get_cell_item(cell)
		var pose := Transform3D(Basis(), map.map_to_local(cell)) * map.mesh_library.get_item_mesh_transform(item)
		var theirs := measure(map.mesh_library.get_item_mesh(item), pose)
		pairs.append([map.mesh_library.get_item_name(item), theirs, measure(ours.mesh, ours.global_transform)])
	map.free()
	return pairs
